// Commands that did not work. A fix names a remedy only where sessions agree on one.
import { baseName } from '../../lib/shell/paths.ts';
import { UNKNOWN } from '../calls/complaints.ts';
import { isCommonTool } from '../calls/nature.ts';
import { isMadeUp } from '../calls/refused-words.ts';
import type { SetAsideReason } from '../finding.ts';
import { generalCommand, isUnsafe, sharedWords } from './advice.ts';
import { type Detector, type Evidence, howOften, INSTRUCTIONS, listed, needsSessions, times } from './detector.ts';
import type { Cause } from './incident-causes.ts';
import { sessionsIn } from './list.ts';
import { quoted } from './names.ts';

/** Advice is copied, so it is not cut as short as a message. */
const advice = (text: string) => quoted(text, 400);

/** The program, with its verb up to the word that is at fault. */
function who({ sources: [source = '', ...others], subject, words: [word = ''] }: Cause): string {
  if (others.length > 0) return subject;
  const [beforeWord = ''] = word ? `${source} `.split(` ${word} `) : [source];
  return beforeWord.trimEnd().replace(/ --help$/, '');
}

/** The remedy that two sessions or more found, if most of those that found any agree on it and it is safe to repeat. */
function agreed({ kind, remedy, incidents }: Cause): string | undefined {
  const found = incidents.filter((incident) => incident.remedy).length;
  if (!remedy || remedy.sessions < 2 || remedy.count * 2 < found) return undefined;
  // What stands in for a missing program leaves the arguments as they were.
  const failed = kind === 'not-found' ? '' : incidents.find((each) => each.remedy === remedy.command)?.row.call;
  return isUnsafe(remedy.command, failed ?? '') ? undefined : remedy.command;
}

/** A document is to blame when the agent had read it before half of the refusals or more, and the use never worked. */
export function isTaught({ kind, taught, incidents, words: [word = ''] }: Cause): boolean {
  const workedAsTyped = kind === 'refused' && incidents.some(({ recovery }) => recovery?.split(' ').includes(word));
  // A README may rightly take a program for granted, where instructions for agents may not.
  const isForAgents = /\b(?:AGENTS|CLAUDE|GEMINI|SKILL)\.md$/.test(taught?.path ?? '') && !isCommonTool(word);
  if (kind === 'not-found' && !isForAgents) return false;
  return taught !== null && taught.count * 2 >= incidents.length && !workedAsTyped;
}

function linesCarried({ incidents: { length: count }, guided }: Cause): string {
  if (count === 1) return `It carried ${guided ? 'a' : 'no'} line.`;
  if (guided === 0) return 'None carried a line.';
  return `${guided === count ? 'Each' : `${guided} of ${count}`} carried a line.`;
}

function whatFollowed(cause: Cause): string {
  const { incidents, recovered, recovery, remedy } = cause;
  const helped = remedy ?? recovery;
  // Where a wrapper was missing, the command behind it is no remedy.
  if (cause.kind === 'not-found' && !remedy && recovered)
    return `The agent did without it in ${recovered} of ${incidents.length}.`;
  if (!helped) return incidents.every((incident) => incident.recovery === null) ? 'No later try worked.' : '';
  // An MCP tool's arguments are not kept, so its name alone would say nothing.
  if (helped.command.startsWith('mcp__') && cause.sources.includes(helped.command))
    return `A later call of it worked in ${recovered} of ${incidents.length}.`;
  const command = quoted(helped.command, 140);
  const unsettled = incidents.filter((incident) => incident.unsettled).length;
  const often = incidents.length === 1 ? '' : ` ${times(helped.count)}`;
  const alike = helped.count > 1 && cause.kind !== 'not-found' ? ' or the like' : '';
  if (unsettled > 0)
    return `The agent went on to ${command}${alike}${often}. Of ${unsettled === 1 ? 'one new try' : `${unsettled} new tries`}, the host does not record the outcome.`;
  if (incidents.length === 1) return `The agent recovered with ${command}.`;
  const how = helped.count === recovered && recovered > 1 ? ' each time' : often;
  return `The agent recovered in ${recovered} of ${incidents.length},${how} with ${command}${alike}.`;
}

function whatTaught(cause: Cause): string {
  const { taught, incidents } = cause;
  if (!taught || !isTaught(cause)) return '';
  const when = taught.count === incidents.length ? 'Each time' : `In ${taught.count} of ${incidents.length}`;
  const words = quoted(taught.text.replace(/^[-*] |\.$/g, ''), 140);
  return `${incidents.length > 1 ? `${when}, the` : 'The'} agent had first read in ${quoted(baseName(taught.path))}: ${words}.`;
}

const sentences = (...some: string[]) => some.filter(Boolean).join(' ');

function refused(cause: Cause): string {
  const [word] = cause.words;
  const said = `${quoted(who(cause))} refused ${word ? quoted(word) : 'its arguments'} ${howOften(cause)}: ${quoted(cause.message)}.`;
  return sentences(said, whatTaught(cause), linesCarried(cause), whatFollowed(cause));
}

/** The line that the program should print or, where it is somebody else's, the sentence that stands in for it. */
function lineOrSentence(cause: Evidence, fact: string): string {
  const remedy = agreed(cause);
  const command = remedy && generalCommand(remedy, cause.remedy?.varying);
  const instruct = command
    ? `add to ${INSTRUCTIONS}: ${advice(`${fact} run ${command}`)}`
    : `${cause.kind === 'refused' ? '' : 'mend the cause, or '}say in ${INSTRUCTIONS} what to do instead. The sessions agree on no safe remedy, and the rows show what each tried`;
  if (cause.first.given && !cause.own) return `${instruct.replace(/^./, (letter) => letter.toUpperCase())}.`;
  const line = command ? advice(`next: ${command}`) : 'a `next:` line that names what to run';
  const isGuided = cause.guided === cause.incidents.length && cause.kind === 'refused';
  const change = `Have ${quoted(cause.subject)} ${isGuided ? 'accept this use, since agents expect it' : `end this error with ${line}`}.`;
  return cause.own ? change : `${change} If it is not yours to change, ${instruct}.`;
}

const ifItSays = (cause: Cause) =>
  `if ${who(cause)} says "${sharedWords(
    cause.message,
    cause.incidents.map(({ row }) => row.outcome),
  )}",`;

const correctDocument = ({ taught }: Cause, word: string) =>
  `Correct what ${advice(taught?.path ?? '')} says about ${quoted(word)}`;

const varies = ({ incidents, message }: Cause) => incidents.some(({ row }) => !row.outcome.includes(message));

function lacksOfRefusal(cause: Evidence): SetAsideReason | undefined {
  const { words, message, incidents, own } = cause;
  // An agent that tests a program's errors makes up its words.
  if ([...words, ...(message.match(/["']\S+/g) ?? [])].some(isMadeUp)) return 'no-harm';
  if (incidents.every(({ relayed }) => relayed)) return 'not-its-own';
  if (own) return undefined;
  // Of git or the like, a slip that two sessions mended in their own ways leaves nothing to do.
  const isSlip = cause.first.given && cause.sessions === 2 && !agreed(cause) && !isTaught(cause);
  return isSlip ? 'no-remedy' : needsSessions(2, cause);
}

export const OF_REFUSALS: Record<'taught-wrong' | 'refused' | 'not-found' | 'unguided-failure', Detector> = {
  'taught-wrong': {
    lacks: lacksOfRefusal,
    message: refused,
    fix(cause) {
      const { subject, first, words } = cause;
      const remedy = agreed(cause);
      const accept = first.given ? '' : `, or have ${quoted(subject)} accept it`;
      const works =
        remedy && cause.sources.length === 1
          ? `What works is ${advice(generalCommand(remedy, cause.remedy?.varying))}.`
          : '';
      return sentences(`${correctDocument(cause, words[0] ?? subject)}${accept}.`, works);
    },
  },
  refused: {
    lacks: lacksOfRefusal,
    message: refused,
    fix(cause) {
      const [word = ''] = cause.words;
      if (!UNKNOWN.test(cause.message) || !word.startsWith('-')) return lineOrSentence(cause, ifItSays(cause));
      const names = cause.sources.slice(0, 4);
      return lineOrSentence(cause, `${listed(names, 'and')} ${names.length > 1 ? 'do' : 'does'} not take ${word};`);
    },
  },
  'not-found': {
    lacks(cause) {
      // An agent that only asks whether a program is there has lost nothing.
      const needing = sessionsIn(cause.incidents.flatMap(({ probe, row }) => (probe ? [] : row)));
      if (needing < Math.min(2, cause.sessions)) return 'no-harm';
      // A path that is missing was not built yet, or was typed in another folder.
      const isPath = cause.message.includes(`/${cause.subject}`);
      return needsSessions(2, cause) ?? (isPath && !agreed(cause) && !isTaught(cause) ? 'no-remedy' : undefined);
    },
    message: (cause) =>
      sentences(
        `${quoted(cause.subject)} could not be started ${howOften(cause)}: ${quoted(cause.message)}.`,
        whatTaught(cause),
        whatFollowed(cause),
      ),
    fix(cause) {
      const { subject } = cause;
      const standIn = agreed(cause);
      const install = `put ${quoted(subject)} on the agent's PATH`;
      if (isTaught(cause))
        return sentences(
          `${correctDocument(cause, subject)}, or ${install}.`,
          standIn ? `Agents used ${advice(standIn)} in its place.` : '',
        );
      const instruct = standIn
        ? `add to ${INSTRUCTIONS}: ${advice(`for ${subject}, use ${standIn}`)}`
        : `say in ${INSTRUCTIONS} what to do without it`;
      return `Either ${install}, or ${instruct}.`;
    },
  },
  'unguided-failure': {
    lacks(cause) {
      if (cause.incidents.every(({ relayed }) => relayed)) return 'not-its-own';
      if (agreed(cause)) return undefined;
      // The agent only mended a value, or tried again.
      if (cause.incidents.every(({ recovery, remedy }) => recovery && !remedy)) return 'no-harm';
      // Without a remedy, it is worth a look only where the same thing keeps happening.
      return needsSessions(3, cause) ?? (varies(cause) && !cause.own ? 'no-remedy' : undefined);
    },
    message(cause) {
      const failed = `${quoted(who(cause))} failed ${howOften(cause)} with ${quoted(cause.message, 160)}${varies(cause) ? ' or the like' : ''}.`;
      return sentences(failed, linesCarried(cause), whatFollowed(cause));
    },
    fix: (cause) => lineOrSentence(cause, ifItSays(cause)),
  },
};

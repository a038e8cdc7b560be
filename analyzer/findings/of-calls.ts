import { baseName } from '../../lib/shell/paths.ts';
import { plural } from '../../lib/text/printable.ts';
import { UNKNOWN } from '../calls/complaints.ts';
import { isMadeUp } from '../calls/refused-words.ts';
import type { CallKind, HookKind } from '../finding.ts';
import type { Figure } from '../incidents/ledger.ts';
import { generalCommand, generalMessage } from './advice.ts';
import { isUnnamed } from './hook-causes.ts';
import type { Cause } from './incident-causes.ts';
import { quoted } from './names.ts';

/** A cause, with the totals that its count is a part of. */
interface Context extends Cause {
  own: boolean;
  total(figure: Figure): number;
}

interface Wording {
  /** Whether it is more than a slip. */
  matters(cause: Context): boolean;
  message(cause: Context): string;
  fix(cause: Context): string;
}

const INSTRUCTIONS = 'AGENTS.md or CLAUDE.md';
/** Advice is copied, so it is not cut as short as a message. */
const advice = (text: string) => quoted(text, 400);

const inSessions = ({ sessions }: Cause) => `in ${plural(sessions, 'session')}`;
const times = (count: number) => ['once', 'twice'][count - 1] ?? `${count} times`;
const howOften = (cause: Cause) =>
  cause.incidents.length === 1 ? 'once' : `${times(cause.incidents.length)} in ${plural(cause.sessions, 'session')}`;
const share = (cause: Cause, all: number, noun: string, which = '') =>
  `in ${cause.incidents.length} of ${plural(all, noun)}${which}, ${inSessions(cause)}`;

const listed = (names: string[], joint: string) =>
  names.length > 1 ? `${names.slice(0, -1).join(', ')} ${joint} ${names.at(-1)}` : (names[0] ?? '');

/** The program, with its verb up to the word that is at fault. */
function who({ sources: [source = '', ...others], subject, words: [word = ''] }: Cause): string {
  return others.length > 0
    ? subject
    : (`${source} `.split(word ? ` ${word} ` : /$/)[0] ?? '').replace(/ (?:--help )?$/, '');
}

function theHook({ subject, sources }: Cause): string {
  const events = listed(
    sources.map((source) => quoted(source)),
    'and',
  );
  return sources.includes(subject)
    ? `A ${events} hook that the host does not name`
    : `The ${events} hook ${quoted(subject)}`;
}

function unnamedNote({ subject, sources, incidents }: Cause): string {
  const unnamed = incidents.filter(isUnnamed).length;
  return unnamed > 0 && !sources.includes(subject)
    ? ` In ${unnamed} of these, the host does not say which hook it was.`
    : '';
}

const varies = ({ incidents, message }: Cause) => incidents.some(({ row }) => !row.outcome.includes(message));

function linesCarried({ incidents: { length: count }, guided }: Cause): string {
  if (count === 1) return `It carried ${guided ? 'a' : 'no'} line.`;
  return `${guided === 0 ? 'None' : guided === count ? 'Each' : `${guided} of ${count}`} carried a line.`;
}

function whatFollowed(cause: Cause): string {
  const { incidents, recovered, recovery, remedy } = cause;
  const helped = cause.kind === 'not-found' ? recovery : (remedy ?? recovery);
  const lines = cause.kind === 'not-found' ? '' : `${linesCarried(cause)} `;
  if (!helped) return `${lines}${recovered === null ? '' : 'No later try worked.'}`.trim();
  // An MCP tool's arguments are not kept, so its name alone would say nothing.
  if (helped.command.startsWith('mcp__') && cause.sources.includes(helped.command))
    return `${lines}A later call of it worked in ${recovered} of ${incidents.length}.`;
  const command = quoted(helped.command, 140);
  if (incidents.length === 1) return `${lines}The agent recovered with ${command}.`;
  const how = `${helped.count === recovered && recovered > 1 ? 'each time' : times(helped.count)} with ${command}`;
  return `${lines}The agent recovered in ${recovered} of ${incidents.length}, ${how}${helped.count > 1 ? ' or the like' : ''}.`;
}

/** The command to advise. Where several sessions met the fault, what only one of them did may have been other work. */
function advised({ remedy, sessions }: Cause): string | undefined {
  return remedy && (remedy.sessions > 1 || sessions === 1) ? generalCommand(remedy.command) : undefined;
}

/** The line that the program should print or, where it is somebody else's, the sentence that stands in for it. */
function lineOrSentence(cause: Cause, fact?: string): string {
  const command = advised(cause);
  const said = `${who(cause)} says "${generalMessage(cause.message)}"`;
  const known = fact ?? (cause.kind === 'refused' ? `${who(cause)}: ${generalMessage(cause.message)}` : undefined);
  const sentence = command ? `${fact ? `${fact};` : `if ${said},`} run ${command}` : known;
  const addition = sentence ? `: ${advice(sentence)}` : ' what to do after this error';
  if (cause.first.given) return `Add to ${INSTRUCTIONS}${addition}.`;
  const line = command ? advice(`next: ${command}`) : 'a `next:` line that names what to run';
  const isGuided = cause.guided === cause.incidents.length;
  const own = isGuided ? 'accept this use, since agents expect it' : `end this error with ${line}`;
  return `Have ${quoted(cause.subject)} ${own}. If it is not yours to change, add to ${INSTRUCTIONS}${addition}.`;
}

function refused(cause: Cause): string {
  const [word] = cause.words;
  return `${quoted(who(cause))} refused ${word ? quoted(word) : 'its arguments'} ${howOften(cause)}: ${quoted(cause.message)}.`;
}

const isATest = ({ words, message }: Cause) => [...words, ...(message.match(/["']\S+/g) ?? [])].some(isMadeUp);
const isWorthMending = (cause: Cause) => !isATest(cause) && (cause.sessions > 1 || !cause.first.given);

export const WORDING: Partial<Record<CallKind | HookKind, Wording>> = {
  'taught-wrong': {
    matters: (cause) => !isATest(cause),
    message(cause) {
      const { taught, incidents } = cause;
      const when = taught?.count === incidents.length ? 'Each time' : `In ${taught?.count} of ${incidents.length}`;
      const file = quoted(baseName(taught?.path ?? ''));
      const read = `${incidents.length > 1 ? `${when}, the` : 'The'} agent had first read in ${file}: ${quoted(taught?.text.replace(/^[-*] |\.$/g, '') ?? '', 140)}.`;
      return `${refused(cause)} ${read} ${whatFollowed(cause)}`;
    },
    fix(cause) {
      const { taught, subject, first, words } = cause;
      const command = advised(cause);
      const works = command ? ` What works is ${advice(command)}.` : '';
      const other = first.given ? '' : `, or have ${quoted(subject)} accept it`;
      return `Correct what ${advice(taught?.path ?? '')} says about ${quoted(words[0] ?? subject)}${other}.${works}`;
    },
  },
  refused: {
    matters: isWorthMending,
    message: (cause) => `${refused(cause)} ${whatFollowed(cause)}`,
    fix(cause) {
      const {
        words: [word],
        sources,
        message,
      } = cause;
      if (!word || !UNKNOWN.test(message) || !word.startsWith('-')) return lineOrSentence(cause);
      const names = sources.slice(0, 4);
      return lineOrSentence(cause, `${listed(names, 'and')} ${names.length > 1 ? 'do' : 'does'} not take ${word}`);
    },
  },
  'not-found': {
    matters: ({ sessions }) => sessions > 1,
    message: (cause) =>
      `${quoted(cause.words[0] ?? '')} could not be started ${howOften(cause)}: ${quoted(cause.message)}. ${whatFollowed(cause)}`.trim(),
    fix({ words: [name = ''], remedy }) {
      const sentence = `${name} is not available here${remedy ? `; use ${remedy.command}` : ''}`;
      return `Put ${quoted(name)} on the agent's PATH, or add to ${INSTRUCTIONS}: ${advice(sentence)}.`;
    },
  },
  'unguided-failure': {
    // Without a remedy that served twice, there is something to say only to the program's maker, and only if it is common.
    matters: ({ sessions, first, remedy }) => (remedy?.sessions ?? 0) > 1 || (!first.given && sessions > 2),
    message: (cause) =>
      `${quoted(who(cause))} failed ${howOften(cause)} with ${quoted(cause.message, 160)}${varies(cause) ? ' or the like' : ''}. ${whatFollowed(cause)}`,
    fix: (cause) => lineOrSentence(cause),
  },
  'line-filtered': {
    matters: () => true,
    message(cause) {
      const filters = cause.words.slice(0, 3).map((word) => quoted(word));
      const lost = `lost its line to ${listed(filters, 'or')} ${share(cause, cause.total('piped'), 'piped call')}`;
      return `${quoted(cause.subject)} ${lost}. Without a pipe, the same verbs mostly print one.`;
    },
    fix: ({ subject }) =>
      `Give ${quoted(subject)} a flag for what agents filter for, such as a limit or one field, so that they need no pipe. If it is not yours to change, add to ${INSTRUCTIONS}: ${advice(`Do not pipe ${subject}; its output says what to run next`)}.`,
  },
  'output-cut': {
    matters: ({ sessions }) => sessions > 2,
    message: (cause) =>
      `The host shortened the output of ${quoted(cause.subject)} ${share(cause, cause.total('count'), 'call')}.`,
    fix: ({ sources: [commonest = ''] }) =>
      `Have ${quoted(commonest)} print a summary by default, with a \`next:\` line that names the command for the rest. If it is not yours to change, name its flags for shorter output in ${INSTRUCTIONS}.`,
  },
  'hook-cut': {
    matters: () => true,
    message(cause) {
      const got = `${Math.round((100 * cause.total('delivered')) / cause.total('characters'))}% of what it said`;
      return `${theHook(cause)} was cut by the host ${share(cause, cause.total('spoke'), 'run', ' in which it spoke')}. The model got ${got}.${unnamedNote(cause)}`;
    },
    fix: () =>
      "Have the hook say less: the most important first, then a `next:` line that names the command or file for the rest. If it is a plugin's, lower how much it says in the plugin's settings, or switch it off.",
  },
  'unexplained-denial': {
    matters: () => true,
    message: (cause) =>
      `${theHook(cause)} gave no reason ${share(cause, cause.total('denied'), 'denial')}, so the agent had to guess what to do.${unnamedNote(cause)}`,
    fix: () =>
      'Give the reason where the model gets it, and end it with `next: <the command that is allowed>`. In Claude Code that is `permissionDecisionReason`, or standard error with exit code 2; `systemMessage` reaches only the person.',
  },
  'hook-error': {
    // Any hook fails now and then, as when its folder has just been removed.
    matters: ({ incidents, total }) => incidents.length > 2 && incidents.length * 10 >= total('count'),
    message: (cause) =>
      `${theHook(cause)} failed ${share(cause, cause.total('count'), 'recorded run')}: ${quoted(cause.message)}.${unnamedNote(cause)}`,
    fix: ({ message }) =>
      message === 'timed out'
        ? "Make the hook quicker, or raise its `timeout` in the host's settings."
        : "Run the hook's command by hand and repair it, or take it out of the host's settings.",
  },
};

import { plural } from '../../text/printable.ts';
import { quoted } from '../findings/names.ts';
import type { Cause } from './causes.ts';
import type { AuditedHook, AuditedProgram, AuditKind } from './result.ts';
import { general, isMadeUp } from './words.ts';

/** A cause, with the totals that its count is a part of. */
export interface Context extends Cause {
  program: AuditedProgram | undefined;
  hooks: AuditedHook[];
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
const howOften = (cause: Cause) =>
  cause.incidents.length === 1 ? 'once' : `${cause.incidents.length} times ${inSessions(cause)}`;
const share = (cause: Cause, all: number, noun: string, which = '') =>
  `in ${cause.incidents.length} of ${plural(all, noun)}${which}, ${inSessions(cause)}`;
const sum = (hooks: AuditedHook[], figure: keyof AuditedHook) =>
  hooks.reduce((all, hook) => all + Number(hook[figure]), 0);

/** The program, with its verb where there is one that is not itself at fault. */
function who({ sources: [source = '', ...others], subject, words: [word] }: Cause): string {
  return others.length > 0 ? subject : source.replace(` ${word}`, '');
}

function theHook({ subject, sources, incidents }: Cause): string {
  if (sources.includes(subject)) return `A ${quoted(subject)} hook that the host does not name`;
  const named = `The ${quoted(sources.join(', '))} hook ${quoted(subject)}`;
  const unnamed = incidents.filter((each) => each.subject === each.source).length;
  return unnamed > 0 ? `${named} (or, ${plural(unnamed, 'time')}, one that the host does not name)` : named;
}

function whatFollowed({ incidents: { length: count }, guided, recovered, recovery, remedy }: Cause): string {
  const lines =
    guided === 0
      ? `${count > 1 ? 'None' : 'It'} carried ${count > 1 ? 'a' : 'no'} line.`
      : `${guided} of ${count} carried a line.`;
  const helped = remedy ?? recovery;
  if (!helped) return recovered === null ? lines : `${lines} The agent found nothing that worked.`;
  const command = quoted(helped.command, 140);
  if (count === 1) return `${lines} The agent recovered with ${command}.`;
  const how = helped.count === 1 ? `once with ${command}` : `${helped.count} times with ${command} or the like`;
  return `${lines} The agent recovered in ${recovered} of ${count}, ${how}.`;
}

/** The line that the program should print or, where it is somebody else's, the sentence that stands in for it. */
function lineOrSentence(cause: Cause, fact?: string): string {
  const command = cause.remedy && general(cause.remedy.command);
  const sentence = command
    ? `${fact ?? `if ${who(cause)} says "${general(cause.message)}"`}${fact ? ';' : ','} run ${command}`
    : fact;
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

const isWorthMending = ({ sessions, first, words }: Cause) => !words.some(isMadeUp) && (sessions > 1 || !first.given);

export const WORDING: Record<AuditKind, Wording> = {
  'taught-wrong': {
    matters: ({ words }) => !words.some(isMadeUp),
    message(cause) {
      const { taught, incidents } = cause;
      const when = taught?.count === incidents.length ? 'each time' : `in ${taught?.count} of ${incidents.length}`;
      const read = `${incidents.length > 1 ? `Before it, ${when}, the` : 'The'} agent had read ${quoted(taught?.text ?? '', 140)}.`;
      return `${refused(cause)} ${read} ${whatFollowed(cause)}`;
    },
    fix({ taught, remedy, subject, first, words }) {
      const works = remedy ? ` What works is ${advice(general(remedy.command))}.` : '';
      const other = first.given ? '' : `, or have ${quoted(subject)} accept it`;
      return `Correct what ${advice(taught?.path ?? '')} says about ${quoted(words[0] ?? subject)}${other}.${works}`;
    },
  },
  refused: {
    matters: isWorthMending,
    message: (cause) => `${refused(cause)} ${whatFollowed(cause)}`,
    fix(cause) {
      const [word] = cause.words;
      const isUnknown =
        word &&
        /unknown|unrecogni|unexpected|no such|not defined|not support|(?:invalid|illegal) option/i.test(cause.message);
      const name =
        cause.sources.length > 1 && word?.startsWith('-') ? cause.sources.slice(0, 4).join(' or ') : who(cause);
      return lineOrSentence(cause, isUnknown ? `${name} does not take ${word}` : undefined);
    },
  },
  'not-found': {
    matters: ({ sessions }) => sessions > 1,
    message: (cause) =>
      `${quoted(cause.words[0] ?? '')} could not be started ${howOften(cause)}: ${quoted(cause.message)}. ${whatFollowed(cause)}`,
    fix({ words: [name = ''], remedy }) {
      const sentence = `${name} is not available here${remedy ? `; run ${general(remedy.command)}` : ''}`;
      return `Put ${quoted(name)} on the agent's PATH, or add to ${INSTRUCTIONS}: ${advice(sentence)}.`;
    },
  },
  'unguided-failure': {
    // Without a remedy that served twice, there is something to say only to the program's maker, and only if it is common.
    matters: ({ sessions, first, remedy }) => (remedy?.sessions ?? 0) > 1 || (!first.given && sessions > 2),
    message: (cause) =>
      `${quoted(who(cause))} failed ${howOften(cause)} with ${quoted(cause.message, 160)}. ${whatFollowed(cause)}`,
    fix: (cause) => lineOrSentence(cause),
  },
  'line-filtered': {
    matters: () => true,
    message(cause) {
      const filters = cause.words.slice(0, 3).map((word) => quoted(word));
      const lost = `lost its line to ${filters.join(' or ')} ${share(cause, cause.program?.piped ?? 0, 'piped call')}`;
      return `${quoted(cause.subject)} ${lost}. Without a pipe, the same verbs mostly print one.`;
    },
    fix: ({ subject }) =>
      `Give ${quoted(subject)} a flag for what agents filter for, and print its line on standard error, which a pipe without \`2>&1\` leaves alone. If it is not yours to change, add to ${INSTRUCTIONS}: ${advice(`Do not pipe ${subject}; its output says what to run next`)}.`,
  },
  'output-cut': {
    matters: ({ sessions }) => sessions > 1,
    message: (cause) =>
      `The host shortened the output of ${quoted(cause.subject)} ${share(cause, cause.program?.calls ?? 0, 'call')}.`,
    fix: (cause) =>
      `Have ${quoted(who(cause))} print a summary by default, with a \`next:\` line that names the command for the rest. If it is not yours to change, name its flags for shorter output in ${INSTRUCTIONS}.`,
  },
  'hook-cut': {
    matters: () => true,
    message(cause) {
      const { hooks } = cause;
      const got = `${sum(hooks, 'delivered')} of the ${sum(hooks, 'characters')} characters that it said`;
      return `${theHook(cause)} was cut by the host ${share(cause, sum(hooks, 'spoke'), 'run', ' in which it spoke')}. The model got ${got}.`;
    },
    fix: () =>
      "Have the hook say less: the most important first, then a `next:` line that names the command or file for the rest. If it is a plugin's, lower how much it says in the plugin's settings, or switch it off.",
  },
  'unexplained-denial': {
    matters: () => true,
    message: (cause) =>
      `${theHook(cause)} gave no reason ${share(cause, sum(cause.hooks, 'denials'), 'denial')}, so the agent had to guess what to do.`,
    fix: () =>
      'Give the reason where the model gets it, and end it with `next: <the command that is allowed>`. In Claude Code that is `permissionDecisionReason`, or standard error with exit code 2; `systemMessage` reaches only the person.',
  },
  'hook-error': {
    matters: ({ incidents }) => incidents.length > 1,
    message: (cause) =>
      `${theHook(cause)} failed ${share(cause, sum(cause.hooks, 'runs'), 'recorded run')}: ${quoted(cause.message)}.`,
    fix: ({ message }) =>
      message === 'timed out'
        ? "Make the hook quicker, or raise its `timeout` in the host's settings."
        : "Run the hook's command by hand and repair it, or take it out of the host's settings.",
  },
};

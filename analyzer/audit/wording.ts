import { plural } from '../../text/printable.ts';
import { isCommonTool } from '../commands/nature.ts';
import { quoted } from '../findings/names.ts';
import type { Cause } from './causes.ts';
import type { AuditedHook, AuditedProgram, AuditKind } from './result.ts';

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

const INSTRUCTIONS = 'the instructions file (AGENTS.md or CLAUDE.md)';

const inSessions = ({ sessions }: Cause) => `in ${plural(sessions, 'session')}`;
const howOften = (cause: Cause) =>
  cause.incidents.length === 1 ? 'once' : `${cause.incidents.length} times ${inSessions(cause)}`;
const who = ({ sources, subject }: Cause) => (sources.length === 1 ? (sources[0] ?? subject) : subject);
const sum = (hooks: AuditedHook[], figure: keyof AuditedHook) =>
  hooks.reduce((all, hook) => all + Number(hook[figure]), 0);
const theHook = ({ subject, sources }: Cause) =>
  sources.includes(subject) ? `A ${quoted(subject)} hook` : `The ${quoted(sources.join(', '))} hook ${quoted(subject)}`;
/** Programs that come with the system or a package manager, which a user can only tell the agent about. */
const isGiven = ({ subject, program }: Context) => isCommonTool(subject) || program === undefined;

/** A command that worked once, with what was particular to that time taken out. */
const general = (command: string) => command.replace(/(?<= )(?:\d+|(?=[a-f]*\d)[\da-f]{7,})(?= |$)/g, '<id>');

function whatFollowed({ incidents, guided, recovered, recovery }: Cause): string {
  const count = incidents.length;
  const lines = guided === 0 ? 'No line said what to run instead.' : `A line came with ${guided} of ${count}.`;
  if (!recovery) return recovered === null ? lines : `${lines} Nothing like it worked afterwards.`;
  const commonest = `${quoted(recovery.command, 140)}${recovery.count > 1 ? ` or the like (${recovery.count})` : ''}`;
  if (count === 1) return `${lines} Then ${commonest} worked.`;
  return `${lines} The agent recovered in ${recovered} of ${count}, ${recovered === recovery.count ? '' : 'most often '}with ${commonest}.`;
}

/** The line that the program should print or, where it is somebody else's, the sentence that stands in for it. */
function lineOrSentence(cause: Context, fact: string): string {
  const command = cause.recovery && general(cause.recovery.command);
  const sentence = quoted(command ? `${fact}; use ${command}` : fact, 300);
  const tell = `to ${INSTRUCTIONS}: ${sentence}${command ? '' : ', and say what to run instead'}.`;
  if (isGiven(cause)) return `Add ${tell}`;
  const line = command ? quoted(`next: ${command}`, 200) : 'a `next:` line that names what to run instead';
  return `Have ${quoted(cause.subject)} end this error with ${line}. If it is not yours to change, add ${tell}`;
}

function refusalMessage(cause: Context): string {
  if (cause.kind === 'not-found')
    return `${quoted(cause.subject)} could not be started ${howOften(cause)}: ${quoted(cause.message)}.`;
  const [word] = cause.words;
  return `${quoted(who(cause))} refused ${word ? quoted(word) : 'its arguments'} ${howOften(cause)}: ${quoted(cause.message)}.`;
}

export const WORDING: Record<AuditKind, Wording> = {
  'taught-wrong': {
    matters: () => true,
    message(cause) {
      const { taught, incidents } = cause;
      const when =
        taught?.count === incidents.length
          ? incidents.length > 1
            ? 'Each time, the'
            : 'The'
          : `In ${taught?.count} of ${incidents.length}, the`;
      return `${refusalMessage(cause)} ${when} agent had read a file that teaches it: ${quoted(taught?.text ?? '', 140)}. ${whatFollowed(cause)}`;
    },
    fix(cause) {
      const {
        taught,
        recovery,
        subject,
        words: [word = subject],
      } = cause;
      const works = recovery ? ` What works is ${quoted(general(recovery.command), 140)}.` : '';
      const accept = cause.kind === 'not-found' ? `install ${quoted(subject)}` : `have ${quoted(subject)} accept it`;
      const other = cause.kind === 'refused' && isGiven(cause) ? '' : `, or ${accept}`;
      return `Correct what ${quoted(taught?.path ?? '', 500)} says about ${quoted(word)}${other}.${works}`;
    },
  },
  refused: {
    matters: (cause) => cause.sessions > 1 || !isGiven(cause),
    message: (cause) => `${refusalMessage(cause)} ${whatFollowed(cause)}`,
    fix(cause) {
      const [word] = cause.words;
      const isUnknown = word && !/missing|required|requires|must/i.test(cause.message);
      return lineOrSentence(
        cause,
        isUnknown ? `${who(cause)} does not take ${word}` : `${who(cause)} can stop with "${cause.message}"`,
      );
    },
  },
  'not-found': {
    matters: ({ sessions }) => sessions > 1,
    message: (cause) => `${refusalMessage(cause)} ${whatFollowed(cause)}`,
    fix({ subject, recovery }) {
      const sentence = `${subject} is not available here${recovery ? `; use ${general(recovery.command)}` : ''}`;
      return `Install ${quoted(subject)} where the agent runs, or add to ${INSTRUCTIONS}: ${quoted(sentence, 300)}.`;
    },
  },
  'unguided-failure': {
    matters: (cause) => cause.sessions > 1 && (!isGiven(cause) || cause.recovery !== null),
    message: (cause) =>
      `${quoted(who(cause))} failed ${howOften(cause)} with ${quoted(cause.message, 160)}. ${whatFollowed(cause)}`,
    fix: (cause) => lineOrSentence(cause, `${who(cause)} can stop with "${cause.message}"`),
  },
  'line-filtered': {
    matters: () => true,
    message(cause) {
      const { subject, incidents, program, words } = cause;
      const filters = words
        .slice(0, 3)
        .map((word) => quoted(word))
        .join(' or ');
      return `${quoted(subject)} lost its line to ${filters} in ${incidents.length} of ${plural(program?.piped ?? 0, 'piped call')}, ${inSessions(cause)}. Without a pipe, the same verbs mostly end with one.`;
    },
    fix: ({ subject }) =>
      `Keep the output of ${quoted(subject)} short, with a flag for what agents filter for, so that they need no pipe. Print the line on standard error, which a pipe leaves alone unless the call has \`2>&1\`. If it is not yours to change, add to ${INSTRUCTIONS}: ${quoted(`Do not pipe ${subject}; its last lines say what to run next`, 300)}.`,
  },
  'output-cut': {
    matters: ({ sessions }) => sessions > 1,
    message: (cause) =>
      `The host shortened the output of ${quoted(cause.subject)} in ${cause.incidents.length} of ${plural(cause.program?.calls ?? 0, 'call')}, ${inSessions(cause)}, so the model got only a part.`,
    fix: (cause) =>
      `Have ${quoted(who(cause))} print a summary by default, with a \`next:\` line that names the command for the rest. If it is not yours to change, name its flags for shorter output in ${INSTRUCTIONS}.`,
  },
  'hook-cut': {
    matters: () => true,
    message(cause) {
      const { hooks, incidents } = cause;
      const got = `${sum(hooks, 'delivered')} of ${sum(hooks, 'characters')} characters`;
      const runs = `${plural(sum(hooks, 'spoke'), 'run')} in which it spoke`;
      return `${theHook(cause)} was cut by the host in ${incidents.length} of ${runs}, ${inSessions(cause)}. The model got ${got}.`;
    },
    fix: () =>
      "Have the hook say less: the most important first, then a `next:` line that names the command or file for the rest. If it is a plugin's, lower how much it injects in the plugin's settings, or switch it off.",
  },
  'unexplained-denial': {
    matters: () => true,
    message: (cause) =>
      `${theHook(cause)} gave no reason in ${cause.incidents.length} of ${plural(sum(cause.hooks, 'denials'), 'denial')}, ${inSessions(cause)}, so the agent could only guess what to do instead.`,
    fix: () =>
      'Give the reason where the model gets it, and end it with `next: <the command that is allowed>`. In Claude Code that is `permissionDecisionReason`, or standard error with exit code 2; `systemMessage` reaches only the person.',
  },
  'hook-error': {
    matters: ({ incidents }) => incidents.length > 1,
    message: (cause) =>
      `${theHook(cause)} failed in ${cause.incidents.length} of ${plural(sum(cause.hooks, 'runs'), 'recorded run')}, ${inSessions(cause)}: ${quoted(cause.message)}.`,
    fix: () => "Run the hook's command by hand to see the error. Repair it, or take it out of the host's settings.",
  },
};

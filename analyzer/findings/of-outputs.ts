// Calls that worked, but whose output did not serve the agent.
import { type Detector, howOften, INSTRUCTIONS, listed, needsSessions, share } from './detector.ts';
import { quoted } from './names.ts';

/** So many polls need no second session. */
const MANY_POLLS = 20;

export const OF_OUTPUTS: Record<'line-filtered' | 'output-cut' | 'polling', Detector> = {
  'line-filtered': {
    lacks(cause) {
      if (cause.own) return undefined;
      return cause.lineMatters ? needsSessions(2, cause) : 'no-harm';
    },
    message(cause) {
      const filters = listed(
        cause.words.slice(0, 3).map((word) => quoted(word)),
        'or',
      );
      return `${quoted(cause.subject)} lost its line to ${filters} ${share(cause, cause.total('piped'), 'piped call')}. Without a pipe, the same verbs mostly print one.`;
    },
    fix: ({ subject }) =>
      `Give ${quoted(subject)} a flag for what agents filter for, such as a limit or one field, or have it print the line on standard error.`,
  },
  'output-cut': {
    lacks: (cause) => needsSessions(3, cause),
    message: (cause) =>
      `The host shortened the output of ${quoted(cause.subject)} ${share(cause, cause.total('count'), 'call')}.`,
    fix: ({ sources: [commonest = ''] }) =>
      `Have ${quoted(commonest)} print a summary by default, with a \`next:\` line that names the command for the rest. If it is not yours to change, name its flags for shorter output in ${INSTRUCTIONS}.`,
  },
  polling: {
    lacks: (cause) => (cause.incidents.length >= MANY_POLLS ? undefined : needsSessions(2, cause)),
    message(cause) {
      const verbs = listed(
        cause.sources.slice(0, 3).map((source) => quoted(source)),
        'and',
      );
      return `The agent asked ${verbs} the same again, with no work between, ${howOften(cause)}.`;
    },
    fix({ subject, first }) {
      const tell = `name the way to wait with it in ${INSTRUCTIONS}`;
      return first.given
        ? `If ${quoted(subject)} can wait until the state changes, ${tell}.`
        : `Have ${quoted(subject)} end on a \`next:\` line that names a command which waits. If it is not yours to change, ${tell}.`;
    },
  },
};

import type { FindingKind } from '../analysis.ts';

interface Kind {
  title: string;
  /** What one meeting with it costs, against the others: a refused call wastes a turn, an unused suggestion a few tokens. */
  cost: number;
  fix: string;
  /** Where a hint, which is no step of a flow, needs another. */
  fixForHint?: string;
}

export const KINDS: Record<FindingKind, Kind> = {
  rejected: {
    title: 'Refused as told',
    cost: 12,
    fix: 'Print a command that exists and is allowed, and have a test run it as printed.',
  },
  repeat: {
    title: 'Repeats itself',
    cost: 8,
    fix: "Derive the line from the project's state, so that it moves on once the step is done. Say it at most twice in a row.",
    fixForHint:
      'Say it once, or have the verb do it. If agents keep typing an old form, correct the document that teaches it.',
  },
  'argument-never-carried': {
    title: 'Argument never carried',
    cost: 8,
    fix: 'Print the real value and no placeholder, or give the argument a default and drop it.',
  },
  undelivered: {
    title: 'Never delivered',
    cost: 8,
    fix: "Keep a verb's output under the host's size limit. From a hook, send the line as additionalContext.",
  },
  'out-of-reach': {
    title: 'Out of reach',
    cost: 6,
    fix: 'Name a command that the agent can run where it is, or present the step as a wait and not as a line.',
  },
  unfollowed: {
    title: 'Seldom followed',
    cost: 3,
    fix: 'Lead with one complete command, give the reason, and print it only when that step is due.',
    fixForHint: 'If it matters, say what goes wrong without it, or have the tool do it. If it does not, drop it.',
  },
  unused: {
    title: 'Suggestions nobody used',
    cost: 1,
    fix: 'Drop them, or print each only when the state calls for it. If these tasks never needed them, leave them to --help.',
  },
  unverifiable: {
    title: 'Cannot be judged',
    cost: 0.5,
    fix: 'Name the command or the file. If the wording must stay, say what satisfies it with an expect rule.',
  },
};

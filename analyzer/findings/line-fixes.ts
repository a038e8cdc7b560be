import type { LineKind } from '../finding.ts';

/** `forHint` is for a hint, which is no step of a flow, where that needs another. */
export const LINE_FIXES: Record<LineKind, { fix: string; forHint?: string }> = {
  rejected: { fix: 'Print a command that exists and is allowed, and have a test run it as printed.' },
  bypassed: {
    fix: 'Make the command that the check asks for work where the agent runs, or let the check pass there. Until then, commits go in unchecked.',
  },
  repeat: {
    fix: "Derive the line from the project's state, so that it moves on once the step is done. Say it at most twice in a row.",
    forHint:
      'Say it once, or have the tool do it. If agents keep typing an old form, correct the document that teaches it.',
  },
  'argument-never-carried': {
    fix: 'Print the real value and no placeholder, or give the argument a default and drop it.',
  },
  undelivered: {
    fix: "Keep a verb's output under the host's size limit. From a hook, send the line as additionalContext.",
  },
  'out-of-reach': {
    fix: 'Name a command that the agent can run where it is, or present the step as a wait and not as a line.',
  },
  unfollowed: {
    fix: 'Lead with one complete command, give the reason, and print it only when that step is due.',
    forHint: 'If it matters, say what goes wrong without it, or have the tool do it. If it does not, drop it.',
  },
  unused: {
    fix: 'Drop them, or print each only when the state calls for it. If these tasks never needed them, leave them to --help.',
  },
  unverifiable: {
    fix: 'Name the command or the file. If the wording must stay, say what satisfies it with an expect rule.',
  },
};

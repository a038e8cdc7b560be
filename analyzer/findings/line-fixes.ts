import type { LineKind } from '../finding.ts';

/** A hook's line, and a hint, which is no step of a flow, may need another. */
export const LINE_FIXES: Record<LineKind, { fix: string; forHint?: string; forHook?: string }> = {
  rejected: { fix: 'Print a command that exists and is allowed, and have a test run it as printed.' },
  bypassed: {
    fix: 'Make the command that the check asks for work where the agent runs, or have the check pass where it does not apply.',
  },
  repeat: {
    fix: "Derive the line from the project's state, so that it moves on once the step is done. Say it at most twice in a row.",
    forHint:
      'Say it once, or have the tool do it. If agents keep typing an old form, correct the document that teaches it.',
    forHook: 'Have the hook say it at most twice in a row, and again only when the state has changed.',
  },
  'argument-never-carried': {
    fix: 'Print the real value and no placeholder, or give the argument a default and drop it.',
  },
  undelivered: {
    fix: "Keep the verb's output under the host's size limit, or print the line first.",
    forHook:
      "Send the line as `additionalContext`, or as the reason of a block: plain output and `systemMessage` reach only the person. Keep it under the host's size limit.",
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

import { plural } from '../../lib/text/printable.ts';
import { percent } from '../figures.ts';
import type { HookKind } from '../finding.ts';
import { type Detector, listed, share } from './detector.ts';
import { isUnnamed } from './hook-causes.ts';
import type { Cause } from './incident-causes.ts';
import { quoted } from './names.ts';

/** A hook is slow from this much time in all, if that is this share of its agents' working time or this much a run. */
const SLOW_FROM = { milliseconds: 60_000, runs: 3, share: 0.02, each: 10_000 };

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

export const timeOf = ({ incidents }: Cause): number =>
  incidents.reduce((sum, { time }) => sum + (time?.milliseconds ?? 0), 0);

function shareOfWork(cause: Cause): number {
  const timelines = new Map(cause.incidents.map(({ row, time }) => [`${row.file} ${time?.of}`, time?.of ?? 0]));
  const worked = [...timelines.values()].reduce((sum, each) => sum + each, 0);
  return timeOf(cause) / Math.max(worked, timeOf(cause));
}

export const OF_HOOKS: Record<HookKind, Detector> = {
  'hook-cut': {
    lacks: () => undefined,
    message(cause) {
      const got = percent(cause.total('delivered') / cause.total('characters'));
      return `${theHook(cause)} was cut by the host ${share(cause, cause.total('spoke'), 'run', ' in which it spoke')}. The model got ${got} of what it said.${unnamedNote(cause)}`;
    },
    fix: () =>
      "Have the hook say less: the most important first, then a `next:` line that names the command or file for the rest. If it is a plugin's, lower how much it says in the plugin's settings.",
  },
  'unexplained-denial': {
    lacks: () => undefined,
    message: (cause) =>
      `${theHook(cause)} gave no reason ${share(cause, cause.total('denied'), 'denial')}, so the agent had to guess what to do.${unnamedNote(cause)}`,
    fix: () =>
      'Give the reason where the model gets it, and end it with `next: <the command that is allowed>`. In Claude Code that is `permissionDecisionReason`, or standard error with exit code 2; `systemMessage` reaches only the person.',
  },
  'hook-error': {
    // Any hook fails now and then, as when its folder has just been removed.
    lacks: ({ incidents, total }) =>
      incidents.length > 2 && incidents.length * 10 >= total('count') ? undefined : 'too-rare',
    message: (cause) =>
      `${theHook(cause)} failed ${share(cause, cause.total('count'), 'recorded run')}: ${quoted(cause.message)}.${unnamedNote(cause)}`,
    fix: ({ message }) =>
      message === 'timed out'
        ? 'Make the hook quicker, or raise its `timeout`.'
        : "Run the hook's command by hand and repair it, or take it out if it is no longer wanted.",
  },
  'hook-slow': {
    lacks(cause) {
      if (cause.incidents.length < SLOW_FROM.runs) return 'too-rare';
      const isFelt = shareOfWork(cause) >= SLOW_FROM.share || timeOf(cause) / cause.total('timed') >= SLOW_FROM.each;
      return timeOf(cause) >= SLOW_FROM.milliseconds && isFelt ? undefined : 'no-harm';
    },
    message(cause) {
      const seconds = Math.round(timeOf(cause) / 1000).toLocaleString('en');
      const runs = plural(cause.incidents.length, 'run');
      return `${theHook(cause)} took ${seconds} s in ${runs} of a second or more: ${percent(shareOfWork(cause))} of the time that agents worked in ${cause.sessions === 1 ? 'that session' : `those ${cause.sessions} sessions`}.`;
    },
    fix: () =>
      'Make it quicker, or have it hand its work to a background process and return, if the agent needs no answer from it.',
  },
};

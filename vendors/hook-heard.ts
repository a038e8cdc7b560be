import type { EventBase, HookOutput, HookRun } from './timeline.ts';

/** For a host that records a hook only by what the model got of it: that text, and the run that it tells of. */
export function hookHeard(
  base: EventBase,
  event: string,
  text: string,
  more: Pick<Partial<HookRun>, 'outcome' | 'cut' | 'characters'> = {},
): [HookOutput, HookRun] {
  const [key, length] = [base.key && `${base.key} run`, text.length];
  return [
    { type: 'hook', ...base, event, text },
    { type: 'hook-run', ...base, key, event, outcome: 'ok', characters: length, delivered: length, ...more },
  ];
}

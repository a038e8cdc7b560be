import type { TimelineEvent } from '../timeline.ts';
import type { Unfold } from '../vendor.ts';
import { Calls } from './calls.ts';
import { callsInScript } from './script.ts';

/** A trajectory keeps an `exec` script and what it printed, which are read as in Codex's own history. */
export const unfold: Unfold = ({ id, name, input: { input: script }, output, base, model }, context) => {
  if (name !== 'exec' || typeof script !== 'string') return undefined;
  const events: TimelineEvent[] = [];
  const calls = new Calls({ ...context, emit: (entry) => entry.type !== 'timeline' && events.push(entry) });
  calls.request(id, { ...base, model }, callsInScript(script), script);
  if (output === undefined) calls.flush();
  else calls.output(id, output, base);
  return events;
};

import type { EndingReader } from '../ending.ts';
import { object, optional, string } from '../fields.ts';

export const ending: EndingReader = (rows) => {
  const session = optional(rows.find(({ type }) => type === 'thread.started')?.thread_id);
  if (!session) return undefined;
  const turn = rows.findLast(({ type }) => type === 'turn.failed' || type === 'turn.completed');
  // A warning is an item of the type `error`, and no sign that the model has answered.
  const last = rows.findLast(({ item }) => object(item).type !== 'error');
  return {
    session,
    breakdown: turn?.type === 'turn.failed' ? string(object(turn.error).message) || 'the turn failed' : undefined,
    outage: last?.type === 'error' ? string(last.message) || 'no answer' : undefined,
  };
};

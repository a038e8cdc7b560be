import type { EndingReader } from '../ending.ts';
import { object, optional, string } from '../fields.ts';
import { totalOf } from './usage.ts';

/** A retry leaves no row. */
const RETRY = /^Attempt \d+ failed.*/gm;

export const ending: EndingReader = (rows, lastWords) => {
  const session = optional(rows.find(({ type }) => type === 'init')?.session_id);
  if (!session) return undefined;
  const result = rows.findLast(({ type }) => type === 'result');
  const error = object(result?.error);
  const exhausted = error.type === 'FatalTurnLimitedError';
  return {
    session,
    exhausted,
    breakdown: result?.status === 'error' && !exhausted ? string(error.message) || 'an error' : undefined,
    outage: result ? undefined : lastWords.match(RETRY)?.at(-1),
    billed: result?.stats ? totalOf(object(result.stats)) : undefined,
  };
};

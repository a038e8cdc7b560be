import type { EndingReader } from '../ending.ts';
import { object, optional, string } from '../fields.ts';
import { totalOf } from './usage.ts';

/** A retry leaves no row, but a message on standard error, with its stack indented below it. */
const MESSAGE = /^[A-Za-z].*/gm;
const RETRY = /^Attempt \d+ failed.*/;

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
    outage: RETRY.exec(lastWords.match(MESSAGE)?.at(-1) ?? '')?.[0],
    billed: result?.stats ? totalOf(object(result.stats)) : undefined,
  };
};

import type { EndingReader } from '../ending.ts';
import { string } from '../fields.ts';

/** A run that broke down ends on errors, of which the first has the cause. */
export const ending: EndingReader = (rows) => {
  const lastOther = rows.findLastIndex((row) => !(row.type === 'error' && 'source' in row && 'session_id' in row));
  const cause = rows[lastOther + 1];
  return cause && { breakdown: string(cause.message) || 'an error' };
};

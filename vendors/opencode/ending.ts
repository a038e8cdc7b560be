import type { EndingReader } from '../ending.ts';
import { object, string } from '../fields.ts';

export const ending: EndingReader = (rows) => {
  // OpenCode 2 prints the start of a step after the error that ended it.
  const last = rows.findLast((row) => 'sessionID' in row && !string(row.type).startsWith('step_'));
  if (last?.type !== 'error') return undefined;
  const { name, message, data } = object(last.error);
  return { breakdown: string(object(data).message ?? message ?? name) || 'an error' };
};

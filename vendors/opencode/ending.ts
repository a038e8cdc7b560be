import type { EndingReader } from '../ending.ts';
import { object, string } from '../fields.ts';

export const ending: EndingReader = (rows) => {
  const last = rows.findLast((row) => 'sessionID' in row && row.type !== 'step_finish');
  if (last?.type !== 'error') return undefined;
  const { name, message, data } = object(last.error);
  return { breakdown: string(object(data).message ?? message ?? name) || 'an error' };
};

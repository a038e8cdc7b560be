import type { EndingReader } from '../ending.ts';
import { object, string } from '../fields.ts';

export const ending: EndingReader = (rows) => {
  const last = rows.findLast(({ type }) => type === 'assistant.message' || type === 'session.error');
  return last?.type === 'session.error' ? { breakdown: string(object(last.data).message) || 'an error' } : undefined;
};

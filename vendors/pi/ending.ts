import type { EndingReader } from '../ending.ts';
import { object, string } from '../fields.ts';

/** pi exits with 0 whatever its provider answered. */
export const ending: EndingReader = (rows) => {
  const replies = rows.filter(({ type }) => type === 'message' || type === 'message_end');
  const last = replies.map(({ message }) => object(message)).findLast(({ role }) => role === 'assistant');
  if (last?.stopReason !== 'error') return undefined;
  const reason = string(last.errorMessage) || 'an error';
  return { breakdown: reason, outage: reason };
};

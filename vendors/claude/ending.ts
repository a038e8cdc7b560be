import type { EndingReader } from '../ending.ts';
import { optional, string } from '../fields.ts';
import { viewOf } from '../view.ts';
import { totalOf } from './usage.ts';

export const ending: EndingReader = (rows) => {
  const session = optional(rows.find((row) => row.subtype === 'init')?.session_id);
  // The stream's `result` has it, and so has the `cost-state` of a session's own file.
  const billed = totalOf(viewOf(rows.findLast((row) => row.modelUsage) ?? {}).object('modelUsage'));
  if (!session) return billed && { billed };
  const result = rows.findLast((row) => row.type === 'result');
  const exhausted = string(result?.subtype).startsWith('error_max_');
  const failed = result?.is_error === true && !exhausted;
  const last = rows.findLast((row) => row.type === 'assistant' || row.subtype === 'api_retry');
  return {
    session,
    billed,
    exhausted,
    breakdown: failed ? string(result.result) || string(result.subtype) : undefined,
    outage:
      last?.subtype === 'api_retry'
        ? `${last.error_status ?? ''} ${string(last.error)}`.trim() || 'no answer'
        : undefined,
  };
};

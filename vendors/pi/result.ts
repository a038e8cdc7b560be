import { isObject, type JsonObject } from '../../lib/files/json.ts';
import { numberIn, object, optional, string, textOf } from '../fields.ts';
import { hookHeard } from '../hook-heard.ts';
import type { EventBase, Result, TimelineEvent } from '../timeline.ts';
import { tools } from './tools.ts';

export const POINTER = 'Full output: ';
const EXIT = /^Command exited with code (\d+)\s*$/m;
/** An older version's failure has no `details`, so only its text tells that it was cut. */
const CUT = /^\[Showing (?:last|lines) .{1,100} Full output: (.+)\]$/m;

const NO_REASON = 'Tool execution was blocked';
/** pi's own words for a call that it did not start. */
const NOT_STARTED =
  /^(?:Validation failed for tool|Tool \S+ not found|Tool call "|Operation aborted|Skipped due to|No result provided)/;
const SHELL_ENDING = /^(?:Command (?:exited|aborted|timed out|terminated)|Working directory does not exist)/m;
const FILE_ERROR =
  /^(?:E[A-Z]+: |Could not |Found \d+ occurrences|No changes made|Offset \d+ is|Edit tool input|edits\[|oldText |Not a directory|\S+ not found|rg: |\[?fd |ripgrep |Failed to |Cannot read )/;
/** An extension can also rewrite a failed command's output, which then does not open as a reason does. */
const OPENS_AS_REASON = /^(?:.*\b(?:blocked|denied|refused|not allowed)\b|next: |.*\w[.!](?:\n|$))/i;

/**
 * Whether an extension blocked the call. pi records a block as any other error, with the reason as its text.
 * From 1.1 on, a call that ran has a duration. Before that, a block is an error that pi's own tool does not give.
 */
function isBlocked(message: JsonObject, text: string, recordsDurations: boolean): boolean {
  const { isError, details, durationMs } = message;
  const isBare = isObject(details) && Object.keys(details).length === 0;
  if (!isError || !isBare || durationMs !== undefined || NOT_STARTED.test(text)) return false;
  if (recordsDurations || text === NO_REASON) return true;
  const name = string(message.toolName);
  if (name === 'bash' || name === 'powershell') return !SHELL_ENDING.test(text) && OPENS_AS_REASON.test(text);
  return tools.has(name) && !FILE_ERROR.test(text);
}

function resultOf(message: JsonObject, text: string, base: EventBase): Result {
  const details = object(message.details);
  const tail = text.slice(-600);
  const sideFile = optional(details.fullOutputPath) ?? CUT.exec(tail)?.[1];
  const ending = message.isError ? 'failed' : message.isError === false ? 'ok' : undefined;
  const neverRan = details.__synthetic || (message.isError && NOT_STARTED.test(text));
  return {
    type: 'result',
    ...base,
    call: string(message.toolCallId),
    text,
    status: neverRan ? 'declined' : ending,
    exit: message.isError ? numberIn(tail, EXIT) : undefined,
    sideFile,
    cut: sideFile !== undefined || object(details.truncation).truncated === true,
  };
}

/** What a `toolResult` message tells: the result, or a denial and its reason. */
export function answerOf(message: JsonObject, base: EventBase, recordsDurations = false): TimelineEvent[] {
  const text = textOf(message.content);
  if (!isBlocked(message, text, recordsDurations)) return [resultOf(message, text, base)];
  const heard = { ...base, key: base.key && `${base.key} hook` };
  return [
    { type: 'result', ...base, call: string(message.toolCallId), text: '', status: 'denied' },
    ...hookHeard(heard, 'PreToolUse', text === NO_REASON ? '' : text, { outcome: 'denied' }),
  ];
}

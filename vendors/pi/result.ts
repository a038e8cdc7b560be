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

/** Whether an error of the tool with this name reads as an extension's reason for a block, and not as pi's own. */
export function isReason(text: string, name: string): boolean {
  if (NOT_STARTED.test(text)) return false;
  if (name === 'bash' || name === 'powershell') return !SHELL_ENDING.test(text) && OPENS_AS_REASON.test(text);
  return text === NO_REASON || (tools.has(name) && !FILE_ERROR.test(text));
}

/**
 * Whether an extension blocked the call. pi records a block as any other error, with the reason as its text.
 * From 1.1 on, only a call that ran has a duration. Before that, the wording alone tells.
 */
function isBlocked(message: JsonObject, text: string, recordsDurations: boolean): boolean {
  const { isError, details, durationMs } = message;
  const isBare = isObject(details) && Object.keys(details).length === 0;
  if (!isError || !isBare || durationMs !== undefined) return false;
  if (recordsDurations) return !NOT_STARTED.test(text) && !SHELL_ENDING.test(text);
  return isReason(text, string(message.toolName));
}

export const exitIn = (error: string): number | undefined => numberIn(error.slice(-600), EXIT);

/** A blocked call's result, and the run of the hook. `heard` is what the model got of the reason. */
export function denialOf(base: EventBase, call: string, reason: string, heard = reason): TimelineEvent[] {
  const [characters, text] = reason === NO_REASON ? [0, ''] : [reason.length, heard];
  return [
    { type: 'result', ...base, call, text: '', status: 'denied' },
    ...hookHeard({ ...base, key: base.key && `${base.key} hook` }, 'PreToolUse', text, {
      outcome: 'denied',
      characters,
    }),
  ];
}

export function resultOf(message: JsonObject, text: string, base: EventBase): Result {
  const details = object(message.details);
  const sideFile = optional(details.fullOutputPath) ?? CUT.exec(text.slice(-600))?.[1];
  const ending = message.isError ? 'failed' : message.isError === false ? 'ok' : undefined;
  const neverRan = details.__synthetic || (message.isError && NOT_STARTED.test(text));
  return {
    type: 'result',
    ...base,
    call: string(message.toolCallId),
    text,
    status: neverRan ? 'declined' : ending,
    exit: message.isError ? exitIn(text) : undefined,
    sideFile,
    cut: sideFile !== undefined || object(details.truncation).truncated === true,
  };
}

/** What a `toolResult` message tells: the result, or a denial and its reason. */
export function answerOf(message: JsonObject, base: EventBase, recordsDurations: boolean): TimelineEvent[] {
  const text = textOf(message.content);
  return isBlocked(message, text, recordsDurations)
    ? denialOf(base, string(message.toolCallId), text)
    : [resultOf(message, text, base)];
}

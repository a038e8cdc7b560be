import type { JsonObject } from '../../lib/files/json.ts';
import { integer, numberIn, object, statusOf, string } from '../fields.ts';
import type { EventBase, Result } from '../timeline.ts';

export const POINTER = 'Output too large to read at once';
const SAVED = new RegExp(`^${POINTER} .{1,30} Saved to: (.+)`);
const TRAILER = /<(?:exited with exit code|shellId: \S+ completed with exit code) (-?\d+)>\s{0,4}$/;
const BACKGROUND = /<command (?:started in [\w ]{1,30} )?with (?:shellId|id): ([\w-]+)/;
/** What hooks add to a result is also on a row of its own, and counts there. */
const GUIDANCE = /\n\nTool "[^"\n]+" \w+\. Additional guidance from \w+ hooks:\n/;

/** `data` is that of a `tool.execution_complete` row. */
export function resultOf(data: JsonObject, base: EventBase): Result {
  const error = object(data.error);
  const [whole = ''] = (string(object(data.result).content) || string(error.message)).split(GUIDANCE, 1);
  const trailing = numberIn(whole.slice(-200), TRAILER);
  const exit = trailing ?? integer(object(data.shellExecution).exitCode);
  const text = trailing === undefined ? whole : whole.slice(0, whole.lastIndexOf('<'));
  const failure = error.code === 'denied' || error.code === 'rejected' ? 'declined' : 'failed';
  const sideFile = SAVED.exec(text)?.[1];
  return {
    type: 'result',
    ...base,
    call: string(data.toolCallId),
    // A preview breaks off in the middle of a row.
    text: sideFile ? text.replace(/\n.*\n?$/, '') : text,
    exit,
    status: statusOf(exit) ?? (data.success === false ? failure : undefined),
    sideFile,
    cut: sideFile !== undefined,
    task: BACKGROUND.exec(whole.slice(-600))?.[1],
  };
}

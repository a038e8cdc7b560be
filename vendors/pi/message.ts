import type { JsonObject } from '../../lib/files/json.ts';
import { numberIn, object, objects, optional, string, sumOf, textOf } from '../fields.ts';
import { hookHeard } from '../hook-heard.ts';
import type { Call, EventBase, Result, TimelineEvent } from '../timeline.ts';
import { actionOf } from './tools.ts';

export const POINTER = 'Full output: ';
const EXIT = /Command exited with code (\d+)\s*$/;
/** A failure has no `details`, so only its text tells that it was cut. */
const CUT = /^\[Showing (?:last|lines) .{1,100} Full output: (.+)\]$/m;

function resultOf(message: JsonObject, base: EventBase): Result {
  const text = textOf(message.content);
  const details = object(message.details);
  const sideFile = optional(details.fullOutputPath) ?? CUT.exec(text.slice(-600))?.[1];
  const outcome = message.isError ? 'failed' : message.isError === false ? 'ok' : undefined;
  return {
    type: 'result',
    ...base,
    call: string(message.toolCallId),
    text,
    status: details.__synthetic ? 'declined' : outcome,
    exit: message.isError ? numberIn(text.slice(-60), EXIT) : undefined,
    sideFile,
    cut: sideFile !== undefined || object(details.truncation).truncated === true,
  };
}

function replyOf(message: JsonObject, base: EventBase, cwd: string | undefined): TimelineEvent[] {
  const calls = objects(message.content)
    .filter((block) => block.type === 'toolCall')
    .map((block, index): Call => {
      const [id, name, key] = [string(block.id), string(block.name), base.key && `${base.key}#${index}`];
      const model = optional(message.model);
      return { type: 'call', ...base, key, id, name, cwd, model, ...actionOf(name, object(block.arguments)) };
    });
  const events: TimelineEvent[] = calls.length > 0 ? calls : [{ type: 'notice', ...base, kind: 'reply' }];
  const { input, cacheRead, cacheWrite, output } = object(message.usage);
  const tokens = { input: sumOf(input, cacheRead, cacheWrite), output: sumOf(output) };
  return tokens.input + tokens.output > 0 ? [...events, { type: 'usage', ...base, ...tokens }] : events;
}

/** The events of one message, or undefined for a role that is not known. */
export function eventsOf(message: JsonObject, base: EventBase, cwd: string | undefined): TimelineEvent[] | undefined {
  switch (message.role) {
    case 'user':
    case 'bashExecution':
      return [{ type: 'prompt', ...base, text: textOf(message.content ?? message.command) }];
    case 'assistant':
      return replyOf(message, base, cwd);
    case 'toolResult':
      return [resultOf(message, base)];
    case 'custom':
      return hookHeard(base, string(message.customType) || 'extension', textOf(message.content));
    default:
      return undefined;
  }
}

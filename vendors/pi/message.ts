import type { JsonObject } from '../../lib/files/json.ts';
import { object, objects, optional, string, sumOf, textOf } from '../fields.ts';
import { hookHeard } from '../hook-heard.ts';
import type { Call, EventBase, TimelineEvent } from '../timeline.ts';
import { answerOf } from './result.ts';
import { actionOf } from './tools.ts';

/** pi puts a skill's whole text in the place of the `/skill:name` that a person typed. */
const SKILL = /^<skill name="([^"]+)"[\s\S]*?\n<\/skill>\s*/;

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
      return [
        { type: 'prompt', ...base, text: textOf(message.content ?? message.command).replace(SKILL, '/skill:$1 ') },
      ];
    case 'assistant':
      return replyOf(message, base, cwd);
    case 'toolResult':
      return answerOf(message, base);
    case 'custom':
      return hookHeard(base, string(message.customType) || 'extension', textOf(message.content));
    default:
      return undefined;
  }
}

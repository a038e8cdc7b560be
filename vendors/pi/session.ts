import { join } from 'node:path';
import type { JsonObject } from '../../files/json.ts';
import { numberIn, object, objects, optional, string, textOf } from '../fields.ts';
import type { Format } from '../format.ts';
import { type EventBase, type Result, TIMELINE_VERSION } from '../timeline.ts';
import { actionOf } from './tools.ts';

const DULL = /^(?:model_change|thinking_level_change|branch_summary|custom|label|session_info)$/;

function resultOf(message: JsonObject, base: EventBase): Result {
  const text = textOf(message.content);
  const details = object(message.details);
  const status = details.__synthetic ? 'declined' : message.isError ? 'failed' : 'ok';
  const exit = numberIn(text.slice(-60), /Command exited with code (\d+)\s*$/);
  return {
    type: 'result',
    ...base,
    call: string(message.toolCallId),
    text,
    status,
    exit,
    sideFile: optional(details.fullOutputPath),
  };
}

export const piSession: Format = {
  title: 'pi',
  host: 'pi',
  scan: { pointer: 'fullOutputPath' },
  recognises: (record) =>
    (record.type === 'session' && 'cwd' in record) || (record.type === 'message' && 'role' in object(record.message)),
  history: { folders: (env, home) => [join(env.PI_CODING_AGENT_DIR || join(home, '.pi', 'agent'), 'sessions')] },
  open({ emit }) {
    let cwd: string | undefined;
    return {
      read(record, row) {
        const message = object(record.message);
        const time = optional(record.timestamp);
        const base: EventBase = { row, time, key: time && `${string(record.id ?? message.toolCallId)} ${time}` };
        switch (record.type === 'message' ? message.role : record.type) {
          case 'session':
            cwd = optional(record.cwd);
            emit({ type: 'timeline', version: TIMELINE_VERSION, host: 'pi', session: string(record.id), cwd });
            return true;
          case 'user':
          case 'bashExecution':
            emit({ type: 'prompt', ...base, text: textOf(message.content ?? message.command) });
            return true;
          case 'assistant': {
            const calls = objects(message.content).filter((block) => block.type === 'toolCall');
            if (calls.length === 0) emit({ type: 'notice', ...base, kind: 'reply' });
            for (const [index, block] of calls.entries()) {
              const [id, name, key] = [string(block.id), string(block.name), base.key && `${base.key}#${index}`];
              emit({
                type: 'call',
                ...base,
                key,
                id,
                name,
                cwd,
                model: optional(message.model),
                ...actionOf(name, object(block.arguments)),
              });
            }
            return true;
          }
          case 'toolResult':
            emit(resultOf(message, base));
            return true;
          case 'custom_message':
            emit({
              type: 'hook',
              ...base,
              event: string(record.customType) || 'extension',
              text: textOf(record.content),
            });
            return true;
          case 'compaction':
            emit({ type: 'notice', ...base, kind: 'compaction' });
            return true;
          default:
            return DULL.test(string(record.type));
        }
      },
    };
  },
};

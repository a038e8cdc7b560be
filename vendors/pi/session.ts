import { join } from 'node:path';
import type { JsonObject } from '../../lib/files/json.ts';
import { words } from '../../lib/text/words.ts';
import { object, optional, string, timeOf } from '../fields.ts';
import { type Format, fromHome } from '../format.ts';
import { type EventBase, TIMELINE_VERSION } from '../timeline.ts';
import { Messages } from './message.ts';
import { POINTER } from './result.ts';

const DULL_ENTRIES =
  words(`model_change thinking_level_change branch_summary custom label session_info context_edit usage
  entry_appended extension_error`);
/** The events of `--mode json`. It prints a message many times as it grows, and whole in `message_end`. */
const STREAMED =
  /^(?:(?:agent|turn|message|(?:tool|bash)_execution|queue|(?:auto|summarization)_retry|(?:auto_)?compaction)_\w+|\w+_changed)$/;

const hasMessage = (record: JsonObject) => 'role' in object(record.message);

const open: Format['open'] = (context) => {
  const { emit } = context;
  const messages = new Messages(context);
  return {
    end: () => messages.flush(),
    read(record, row) {
      const type = string(record.type);
      const message = type === 'custom_message' ? { ...record, role: 'custom' } : object(record.message);
      const time = optional(record.timestamp) ?? timeOf(message.timestamp);
      const base: EventBase = { row, time, key: time && `${string(record.id ?? message.toolCallId)} ${time}` };
      if (type === 'message' || type === 'message_end' || type === 'custom_message')
        return messages.read(message, base);
      // A summary and the warming of the cache cost tokens too.
      messages.count(record.usage ?? object(record.entry ?? (type === 'compaction_end' && record.result)).usage, base);
      if (type === 'session') {
        messages.flush();
        messages.cwd = optional(record.cwd);
        emit({
          type: 'timeline',
          version: TIMELINE_VERSION,
          host: 'pi',
          session: string(record.id),
          cwd: messages.cwd,
        });
      } else if (/^(?:auto_)?compaction(?:_end)?$/.test(type)) emit({ type: 'notice', ...base, kind: 'compaction' });
      else return DULL_ENTRIES.has(type) || STREAMED.test(type);
      return true;
    },
  };
};

export const piSession: Format = {
  title: 'pi',
  host: 'pi',
  scan: { pointer: POINTER },
  recognises: (record) =>
    (record.type === 'session' && 'cwd' in record) || (record.type === 'message' && hasMessage(record)),
  open,
  history: {
    folders(env, home) {
      const usual = join(fromHome(env.PI_CODING_AGENT_DIR || '~/.pi/agent', home), 'sessions');
      const chosen = env.PI_CODING_AGENT_SESSION_DIR;
      return chosen ? [fromHome(chosen, home), usual] : [usual];
    },
  },
};

export const piStream: Format = {
  title: 'pi --mode json',
  host: 'pi',
  scan: { pointer: POINTER },
  secondary: true,
  recognises: (record) => record.type === 'agent_start' || (record.type === 'message_end' && hasMessage(record)),
  open,
};

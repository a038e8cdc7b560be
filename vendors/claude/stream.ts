import { parseCommandLine } from '../../shell/parse.ts';
import { resolvePath } from '../../shell/paths.ts';
import { optional, string } from '../fields.ts';
import type { Format } from '../format.ts';
import { type EventBase, TIMELINE_VERSION, type TimelineEntry } from '../timeline.ts';
import { Conversation } from './conversation.ts';
import { rawTexts } from './hook-rows.ts';

const TYPES =
  /^(?:system|user|assistant|result|stream_event|rate_limit_event|tool_progress|tool_use_summary|auth_status)$/;

export const claudeStream: Format = {
  title: 'Claude Code stream-json',
  host: 'claude',
  secondary: true,
  recognises: (record) =>
    ('session_id' in record || 'parent_tool_use_id' in record) &&
    !('parentUuid' in record) &&
    TYPES.test(string(record.type)),
  open(context) {
    let session: string | undefined;
    let root: string | undefined;
    let cwd: string | undefined;
    // The stream names only the first folder. The main agent's shell keeps a `cd`, unless it leaves the project.
    const emit = (entry: TimelineEntry) => {
      context.emit(entry);
      if (entry.type !== 'call' || entry.tool !== 'shell' || entry.agent || !root || !/\bcd\b/.test(entry.command))
        return;
      const { endDir } = parseCommandLine(entry.command, cwd);
      cwd = `${endDir}/`.startsWith(`${root}/`) ? endDir : root;
    };
    const conversation = new Conversation({ ...context, emit });
    return {
      end: () => conversation.end(),
      read(record, row) {
        if (session === undefined || (record.session_id && record.session_id !== session && record.type === 'system')) {
          conversation.end();
          session = string(record.session_id);
          context.emit({ type: 'timeline', version: TIMELINE_VERSION, host: 'claude', session });
        }
        const time = optional(record.timestamp ?? record.written_at);
        const key = record.uuid ? `${string(record.uuid)} ${time ?? session}` : undefined;
        const base: EventBase = { row, time, agent: optional(record.parent_tool_use_id), key };
        if (record.type === 'assistant') return conversation.assistant(record, base, base.agent ? root : cwd);
        if (record.type === 'user') return conversation.user(record, base);
        if (record.subtype === 'init') {
          root = record.cwd ? resolvePath('.', string(record.cwd)) : undefined;
          cwd = root;
        } else if (record.subtype === 'hook_response' && !string(record.hook_event).startsWith('Subagent')) {
          // These rows name no agent, so those that speak to a subagent cannot be placed.
          const event = string(record.hook_event) || 'hook';
          const texts = rawTexts(
            event,
            string(record.stdout ?? record.output),
            string(record.stderr),
            record.exit_code ?? 0,
          );
          for (const [index, text] of texts.entries())
            conversation.hook({ ...base, key: key && `${key}#${index}`, ...text, event });
        }
        return TYPES.test(string(record.type));
      },
    };
  },
};

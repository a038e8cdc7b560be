import { join } from 'node:path';
import type { JsonObject } from '../../lib/files/json.ts';
import { hash } from '../../lib/text/hash.ts';
import { words } from '../../lib/text/words.ts';
import { object, string } from '../fields.ts';
import type { Context, Format, Reader } from '../format.ts';
import { type EventBase, TIMELINE_VERSION } from '../timeline.ts';
import { textIn, type View, viewOf } from '../view.ts';
import { Conversation, isKnownMessage } from './conversation.ts';
import { owns } from './folders.ts';
import { eventFor } from './heard.ts';
import { attachmentTexts, commandOf, errorOf, FAILED, isRendered } from './hook-rows.ts';
import { POINTER } from './preview.ts';

/** Rows that hold nothing, or only copies of what other rows hold. */
const BOOKKEEPING = words(`summary queue-operation last-prompt call-started tools-used cost-state atis-latch mode
  permission-mode ai-title custom-title agent-name agent-color agent-setting tag pr-link worktree-state file-history-snapshot
  file-history-delta api-request api-request-route api-request-shape api-request-blob`);

/** Rows beside the conversation. Whatever they hold, their shape is known. */
const ASIDES = words('progress attachment system saved_hook_context');

/** The attachments that tell how a hook's run ended, and whether that is an error. */
const ENDINGS = new Map<unknown, boolean>([
  ['hook_success', false],
  ['hook_blocking_error', false],
  ['hook_non_blocking_error', true],
  ['hook_error_during_execution', true],
  ['hook_cancelled', true],
]);

/** The command that is recorded for Claude Code's own hooks. */
const BUILT_IN = 'callback';

export const claudeSession: Format = {
  title: 'Claude Code',
  host: 'claude',
  scan: { pointer: POINTER, standsAlone: true },
  sideFolder: 'tool-results',
  otherFiles: /\.meta\.json$|(?:^|[\\/])(?:journal|history|sessions-index)\.jsonl?$|[\\/]subagents[\\/]/i,
  recognises: (record) =>
    BOOKKEEPING.has(string(record.type))
      ? 'sessionId' in record || 'leafUuid' in record || 'snapshot' in record
      : 'parentUuid' in record ||
        ('sessionId' in record && 'uuid' in record) ||
        (/^(?:user|assistant)$/.test(string(record.type)) && 'content' in object(record.message)),
  open: (context) => new SessionReader(context),
  history: {
    folders: (env, home) => [join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'projects')],
    owns,
  },
};

class SessionReader implements Reader {
  private readonly conversation: Conversation;
  private session: string | undefined;
  private recordsRendered = false;
  /** Version 1 keeps subagents inline and unnamed, so each is known by the root of its chain of rows. */
  private readonly roots = new Map<string, string>();

  constructor(private readonly context: Context) {
    this.conversation = new Conversation(context);
  }

  read(record: JsonObject, row: number): boolean {
    return this.readView(viewOf(record), row);
  }

  /** `outer` is the row of progress that holds a subagent's record. */
  readView(record: View, row: number, outer?: { agent: string; record: View }): boolean {
    const type = record.string('type');
    if (BOOKKEEPING.has(type)) return true;
    if (type === 'progress') {
      if (!outer) this.progress(record, row);
      return true;
    }
    if (!outer) this.enterSession(record);
    const base = this.baseOf(record, row, outer?.agent ?? this.agentOf(record));
    if (type === 'assistant') {
      const cwd = (outer && !record.has('cwd') ? outer.record : record).optional('cwd');
      return this.conversation.assistant(record, base, cwd, outer !== undefined);
    }
    if (type === 'user') return this.conversation.user(record, base);
    if (type === 'attachment') this.attachment(record.object('attachment'), record, base);
    // All the saved contexts of a session's start can have one uuid.
    else if (type === 'saved_hook_context')
      this.attachment(record, record, {
        ...base,
        key: base.key && `${hash(textIn(record.get('content')))} ${base.key}`,
      });
    else if (record.get('subtype') === 'stop_hook_summary') this.stopSummary(record, base);
    return ASIDES.has(type);
  }

  understands(record: View): boolean {
    const type = record.string('type');
    return type === 'user' || type === 'assistant' ? isKnownMessage(record) : BOOKKEEPING.has(type) || ASIDES.has(type);
  }

  private baseOf(record: View, row: number, agent: string | undefined): EventBase {
    const time = record.optional('timestamp');
    const uuid = record.get('uuid');
    return { row, time, agent, key: uuid ? `${string(uuid)} ${time ?? this.session}` : undefined };
  }

  private progress(record: View, row: number): void {
    const data = record.object('data');
    const type = data.get('type');
    if (type === 'agent_progress') {
      const agent = string(data.get('agentId') ?? record.get('parentToolUseID')) || 'subagent';
      this.readView(data.object('message'), row, { agent, record });
    } else if (type === 'hook_progress' && data.get('command') !== BUILT_IN) {
      this.enterSession(record);
      const agent = this.agentOf(record);
      this.conversation.hooks.runsOf(agent)?.started(this.baseOf(record, row, agent), {
        event: eventFor(agent, data.string('hookEvent')),
        call: record.optional('toolUseID'),
        by: data.optional('command'),
      });
    }
  }

  private stopSummary(record: View, base: EventBase): void {
    const runs = this.conversation.hooks.runsOf(base.agent);
    if (!runs) return;
    const [event, call] = [eventFor(base.agent, 'Stop'), record.optional('toolUseID')];
    for (const hook of record.objects('hookInfos')) {
      const by = hook.optional('command');
      if (by !== BUILT_IN) runs.summarised(base, { event, call, by, milliseconds: hook.integer('durationMs') });
    }
    const stderr = textIn(record.get('hookErrors'));
    if (stderr.startsWith(FAILED)) runs.failed({ event, call }, errorOf(viewOf({ stderr })));
  }

  end(): void {
    this.conversation.end();
  }

  /** A resumed file holds several session ids in one chain of rows; joined files start a new chain. */
  private enterSession(record: View): void {
    const session = record.string('sessionId');
    if (session === this.session) return;
    const startsChain = record.get('parentUuid') === null && !record.get('logicalParentUuid');
    if (this.session !== undefined && !startsChain) return;
    this.conversation.end();
    this.session = session;
    const cwd = record.optional('cwd');
    this.context.emit({ type: 'timeline', version: TIMELINE_VERSION, host: 'claude', session, cwd });
  }

  private agentOf(record: View): string | undefined {
    if (record.get('isSidechain') !== true) return undefined;
    const named = record.get('agentId');
    if (named) return string(named);
    const uuid = record.string('uuid');
    const root = this.roots.get(record.string('parentUuid')) ?? (uuid || 'subagent');
    this.roots.set(uuid, root);
    return root;
  }

  private attachment(attachment: View, record: View, base: EventBase): void {
    const type = attachment.string('type');
    this.recordsRendered ||= record.has('rendered');
    if (type === 'queued_command') {
      const isMeta = attachment.get('commandMode') === 'task-notification' || Boolean(attachment.get('isMeta'));
      this.conversation.speech(textIn(attachment.get('prompt')), viewOf({ isMeta }), base);
    }
    if (type.includes('hook_')) this.hookRow(type, attachment, record, base);
  }

  private hookRow(type: string, attachment: View, record: View, base: EventBase): void {
    const named = attachment.string('hookEvent') || attachment.string('hookName').split(':')[0];
    const event = eventFor(base.agent, named || 'hook');
    const { hooks } = this.conversation;
    const texts = attachmentTexts(attachment, event);
    const runs = hooks.runsOf(base.agent);
    if (texts.length === 0 && !runs) return;

    const call = attachment.optional('toolUseID');
    const row = { event, call, by: commandOf(attachment), milliseconds: attachment.integer('durationMs') };
    if (type === 'hook_blocking_error' && event === 'PreToolUse' && call) this.conversation.deny(call);
    const copies = hooks.said(base, row, texts);
    // A raw output is rendered in a later row, so its run goes by what the host does with such an output.
    const told = runs ? copies.map((copy) => ({ ...copy })) : [];
    if (this.recordsRendered) for (const copy of copies) copy.delivered = isRendered(copy.text, record);
    const failed = ENDINGS.get(type);
    if (failed !== undefined) runs?.ended(base, row, failed ? errorOf(attachment) : undefined, told);
    else if (type === 'async_hook_response')
      runs?.answered(base, event, attachment.get('exitCode') ? errorOf(attachment) : undefined, told);
    else for (const copy of copies) runs?.hear(copy);
  }
}

import { basename, join } from 'node:path';
import type { JsonObject } from '../../files/json.ts';
import { hash } from '../../text/hash.ts';
import { words } from '../../text/words.ts';
import { integer, object, objects, optional, string, textOf } from '../fields.ts';
import type { Context, Format, Reader } from '../format.ts';
import { type EventBase, TIMELINE_VERSION } from '../timeline.ts';
import { Conversation } from './conversation.ts';
import { eventFor } from './heard.ts';
import { attachmentTexts, commandOf, errorOf, FAILED, isRendered } from './hook-rows.ts';
import { POINTER } from './preview.ts';

/** Rows that hold nothing, or only copies of what other rows hold. */
const BOOKKEEPING = words(`summary queue-operation last-prompt call-started tools-used cost-state atis-latch mode
  permission-mode ai-title custom-title agent-name agent-color agent-setting tag pr-link worktree-state file-history-snapshot
  file-history-delta api-request api-request-route api-request-shape api-request-blob`);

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

const slugOf = (path: string) => path.replace(/[^a-zA-Z0-9]/g, '-');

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
    // A longer name is a subfolder's or a worktree's, or that of another project with a similar name.
    owns: (subfolder, root) => {
      const [name, slug] = [basename(subfolder), slugOf(root)];
      return (
        name === slug || (name.startsWith(slug.length > 200 ? slug.slice(0, 200) : `${slug}-`) ? undefined : false)
      );
    },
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

  read(record: JsonObject, row: number, nestedIn?: string): boolean {
    const type = string(record.type);
    if (BOOKKEEPING.has(type)) return true;
    if (type === 'progress') {
      if (!nestedIn) this.progress(record, row);
      return true;
    }
    if (!nestedIn) this.enterSession(record);
    const base = this.baseOf(record, row, nestedIn ?? this.agentOf(record));
    if (type === 'assistant')
      return this.conversation.assistant(record, base, optional(record.cwd), nestedIn !== undefined);
    if (type === 'user') return this.conversation.user(record, base);
    if (type === 'attachment') this.attachment(object(record.attachment), record, base);
    // All the saved contexts of a session's start can have one uuid.
    else if (type === 'saved_hook_context')
      this.attachment(record, record, { ...base, key: base.key && `${hash(textOf(record.content))} ${base.key}` });
    else if (record.subtype === 'stop_hook_summary') this.stopSummary(record, base);
    return type === 'attachment' || type === 'system' || type === 'saved_hook_context';
  }

  private baseOf(record: JsonObject, row: number, agent: string | undefined): EventBase {
    const time = optional(record.timestamp);
    return { row, time, agent, key: record.uuid ? `${string(record.uuid)} ${time ?? this.session}` : undefined };
  }

  private progress(record: JsonObject, row: number): void {
    const { type, message, agentId, hookEvent, command } = object(record.data);
    if (type === 'agent_progress')
      this.read({ cwd: record.cwd, ...object(message) }, row, string(agentId ?? record.parentToolUseID) || 'subagent');
    else if (type === 'hook_progress' && command !== BUILT_IN) {
      this.enterSession(record);
      const base = this.baseOf(record, row, this.agentOf(record));
      const run = { event: eventFor(base.agent, string(hookEvent)), call: optional(record.toolUseID) };
      this.conversation.hooks.runsOf(base.agent).started(base, { ...run, by: optional(command) });
    }
  }

  private stopSummary(record: JsonObject, base: EventBase): void {
    const runs = this.conversation.hooks.runsOf(base.agent);
    const stop = { event: eventFor(base.agent, 'Stop'), call: optional(record.toolUseID) };
    for (const { command, durationMs } of objects(record.hookInfos)) {
      if (command !== BUILT_IN)
        runs.summarised(base, { ...stop, by: optional(command), milliseconds: integer(durationMs) });
    }
    const stderr = textOf(record.hookErrors);
    if (stderr.startsWith(FAILED)) runs.failed(stop, errorOf({ stderr }));
  }

  end(): void {
    this.conversation.end();
  }

  /** A resumed file holds several session ids in one chain of rows; joined files start a new chain. */
  private enterSession(record: JsonObject): void {
    const session = string(record.sessionId);
    const startsChain = record.parentUuid === null && !record.logicalParentUuid && session !== this.session;
    if (this.session !== undefined && !startsChain) return;
    this.conversation.end();
    this.session = session;
    this.context.emit({
      type: 'timeline',
      version: TIMELINE_VERSION,
      host: 'claude',
      session,
      cwd: optional(record.cwd),
    });
  }

  private agentOf(record: JsonObject): string | undefined {
    if (record.isSidechain !== true) return undefined;
    if (record.agentId) return string(record.agentId);
    const root = this.roots.get(string(record.parentUuid)) ?? (string(record.uuid) || 'subagent');
    this.roots.set(string(record.uuid), root);
    return root;
  }

  private attachment(attachment: JsonObject, record: JsonObject, base: EventBase): void {
    const type = string(attachment.type);
    this.recordsRendered ||= 'rendered' in record;
    if (type === 'queued_command') {
      const isMeta = attachment.commandMode === 'task-notification' || attachment.isMeta;
      this.conversation.speech(textOf(attachment.prompt), { isMeta }, base);
    }
    if (!type.includes('hook_')) return;

    const event = eventFor(
      base.agent,
      string(attachment.hookEvent) || string(attachment.hookName).split(':')[0] || 'hook',
    );
    const call = optional(attachment.toolUseID);
    const row = { event, call, by: commandOf(attachment), milliseconds: integer(attachment.durationMs) };
    if (type === 'hook_blocking_error' && event === 'PreToolUse' && call) this.conversation.deny(call);
    const texts = attachmentTexts(attachment, event);
    const { hooks } = this.conversation;
    const failed = ENDINGS.get(type);
    const isAnswer = type === 'async_hook_response';
    const copies = hooks.said(base, row, texts);
    // A raw output is rendered in a later row, so its run goes by what the host does with such an output.
    const told = copies.map((copy) => ({ ...copy }));
    if (this.recordsRendered) for (const copy of copies) copy.delivered = isRendered(copy.text, record.rendered);
    const runs = hooks.runsOf(base.agent);
    if (failed !== undefined) runs.ended(base, row, failed ? errorOf(attachment) : undefined, told);
    else if (isAnswer) runs.answered(base, event, attachment.exitCode ? errorOf(attachment) : undefined, told);
    else for (const copy of copies) runs.hear(copy);
  }
}

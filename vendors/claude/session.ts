import { basename, join } from 'node:path';
import type { JsonObject } from '../../files/json.ts';
import { words } from '../../text/words.ts';
import { object, optional, string, textOf } from '../fields.ts';
import type { Context, Format, Reader } from '../format.ts';
import { type EventBase, TIMELINE_VERSION } from '../timeline.ts';
import { Conversation } from './conversation.ts';
import { attachmentTexts, isRendered } from './hook-rows.ts';

/** Rows that hold nothing, or only copies of what other rows hold. */
const BOOKKEEPING = words(`summary queue-operation last-prompt call-started tools-used cost-state atis-latch mode
  permission-mode ai-title custom-title agent-name agent-color agent-setting tag pr-link worktree-state file-history-snapshot
  file-history-delta api-request api-request-route api-request-shape api-request-blob`);

const slugOf = (path: string) => path.replace(/[^a-zA-Z0-9]/g, '-');

export const claudeSession: Format = {
  title: 'Claude Code',
  host: 'claude',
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
      const { type: kind, message, agentId } = object(record.data);
      const nested: JsonObject = { cwd: record.cwd, ...object(message) };
      const agent = string(agentId ?? record.parentToolUseID) || 'subagent';
      if (kind === 'agent_progress' && nested.type !== 'progress') this.read(nested, row, agent);
      return true;
    }
    if (!nestedIn) this.enterSession(record);
    const time = optional(record.timestamp);
    const key = record.uuid ? `${string(record.uuid)} ${time ?? this.session}` : undefined;
    const base: EventBase = { row, time, agent: nestedIn ?? this.agentOf(record), key };
    if (type === 'assistant') return this.conversation.assistant(record, base, optional(record.cwd));
    if (type === 'user') return this.conversation.user(record, base);
    if (type === 'attachment') this.attachment(record, base);
    return type === 'attachment' || type === 'system';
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

  private attachment(record: JsonObject, base: EventBase): void {
    const attachment = object(record.attachment);
    this.recordsRendered ||= 'rendered' in record;
    if (attachment.type === 'queued_command') {
      const isMeta = attachment.commandMode === 'task-notification' || attachment.isMeta;
      this.conversation.speech(textOf(attachment.prompt), { isMeta }, base);
      return;
    }
    const event = string(attachment.hookEvent) || string(attachment.hookName).split(':')[0] || 'hook';
    const call = optional(attachment.toolUseID);
    if (attachment.type === 'hook_blocking_error' && event === 'PreToolUse' && call) this.conversation.deny(call);
    for (const [index, copy] of attachmentTexts(attachment).entries()) {
      const delivered = this.recordsRendered ? isRendered(copy.text, record.rendered) : copy.delivered;
      this.conversation.hook({ ...base, key: base.key && `${base.key}#${index}`, ...copy, delivered, event, call });
    }
  }
}

import type { JsonObject } from '../../lib/files/json.ts';
import { parseCommandLine } from '../../lib/shell/parse.ts';
import { resolvePath } from '../../lib/shell/paths.ts';
import { optional, string } from '../fields.ts';
import type { Context, Format, Reader } from '../format.ts';
import { type EventBase, TIMELINE_VERSION, type TimelineEntry } from '../timeline.ts';
import { type View, viewOf } from '../view.ts';
import { Conversation } from './conversation.ts';
import type { HooksHeard } from './heard.ts';
import { errorOf, rawTexts } from './hook-rows.ts';
import { LONGEST_CONTEXT, POINTER, PREVIEW } from './preview.ts';
import { tokensOf, totalOf } from './usage.ts';

const TYPES =
  /^(?:system|user|assistant|result|stream_event|rate_limit_event|tool_progress|tool_use_summary|auth_status)$/;

/** The stream has only a hook's raw output, so what the model got of it follows from the host's limit. */
function hookResponse(record: View, base: EventBase, hooks: HooksHeard): void {
  const row = { event: record.string('hook_event') || 'hook' };
  const exit = record.get('exit_code') ?? 0;
  const [stdout, stderr] = [string(record.get('stdout') ?? record.get('output')), record.string('stderr')];
  const outcome = record.string('outcome');
  const texts = rawTexts(row.event, stdout, stderr, exit).map((raw) =>
    raw.kind === 'context' && raw.delivered && raw.text.length > LONGEST_CONTEXT
      ? { ...raw, text: raw.text.slice(0, PREVIEW), full: raw.text }
      : raw,
  );
  const failed = (exit !== 0 || outcome === 'cancelled') && !texts.some(({ kind }) => kind === 'block');
  const error = failed ? errorOf(viewOf({ stderr, type: `hook_${outcome}` })) : undefined;
  const copies = hooks.said(base, row, texts);
  hooks.runsOf(base.agent)?.ended(base, row, error, copies);
}

export const claudeStream: Format = {
  title: 'Claude Code stream-json',
  host: 'claude',
  scan: { pointer: POINTER, standsAlone: true },
  secondary: true,
  recognises: (record) =>
    ('session_id' in record || 'parent_tool_use_id' in record) &&
    !('parentUuid' in record) &&
    TYPES.test(string(record.type)),
  open: (context) => new StreamReader(context),
};

class StreamReader implements Reader {
  private readonly conversation: Conversation;
  private session: string | undefined;
  private root: string | undefined;
  private cwd: string | undefined;

  constructor(private readonly context: Context) {
    this.conversation = new Conversation({ ...context, emit: (entry) => this.emit(entry) });
  }

  read(record: JsonObject, row: number): boolean {
    return this.readView(viewOf(record), row);
  }

  readView(record: View, row: number): boolean {
    const { conversation } = this;
    const [type, subtype, uuid] = [record.string('type'), record.get('subtype'), record.get('uuid')];
    this.enterSession(record.get('session_id'), type);
    const time = optional(record.get('timestamp') ?? record.get('written_at'));
    const key = uuid ? `${string(uuid)} ${time ?? this.session}` : undefined;
    const base: EventBase = { row, time, agent: record.optional('parent_tool_use_id'), key };
    if (type === 'assistant') return conversation.assistant(record, base, base.agent ? this.root : this.cwd);
    if (type === 'user') return conversation.user(record, base);
    if (subtype === 'init') {
      this.root = record.get('cwd') ? resolvePath('.', record.string('cwd')) : undefined;
      this.cwd = this.root;
    } else if (subtype === 'hook_response' && !record.string('hook_event').startsWith('Subagent')) {
      // These rows name no agent, so those that speak to a subagent cannot be placed.
      hookResponse(record, base, conversation.hooks);
    } else if (type === 'result') this.count(record, base);
    return TYPES.test(type);
  }

  end(): void {
    this.conversation.end();
  }

  private enterSession(id: unknown, type: string): void {
    if (this.session !== undefined && (!id || id === this.session || type !== 'system')) return;
    this.conversation.end();
    this.session = string(id);
    this.context.emit({ type: 'timeline', version: TIMELINE_VERSION, host: 'claude', session: this.session });
  }

  private count(record: View, { row, time }: EventBase): void {
    const total = totalOf(record.object('modelUsage'));
    const tokens = total ?? (record.get('usage') ? tokensOf(record.object('usage')) : undefined);
    if (tokens) this.context.emit({ type: 'usage', row, time, ...tokens, of: total && 'total', whole: true });
  }

  /** The stream names only the first folder. The main agent's shell keeps a `cd`, unless it leaves the project. */
  private emit(entry: TimelineEntry): void {
    const { root } = this;
    this.context.emit(entry);
    if (entry.type !== 'call' || entry.tool !== 'shell' || entry.agent || !root || !/\bcd\b/.test(entry.command))
      return;
    const { endDir } = parseCommandLine(entry.command, this.cwd);
    this.cwd = `${endDir}/`.startsWith(`${root}/`) ? endDir : root;
  }
}

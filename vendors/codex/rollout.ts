import { join } from 'node:path';
import { isObject, type JsonObject, parseJson } from '../../lib/files/json.ts';
import { words } from '../../lib/text/words.ts';
import { integer, isUnique, object, optional, string, sumOf, textOf, unescapeXml } from '../fields.ts';
import type { Context, Format, Reader } from '../format.ts';
import { hookHeard } from '../hook-heard.ts';
import { type EventBase, TIMELINE_VERSION } from '../timeline.ts';
import { Calls } from './calls.ts';
import { cutIn } from './output.ts';
import { callsInScript } from './script.ts';

const ROWS = words(`session_meta turn_context response_item event_msg compacted world_state token_usage_record
  inter_agent_communication inter_agent_communication_metadata dynamic_tools_updated security_risk_score realtime_item
  retained_context`);
const DULL_ITEMS =
  /^(?:reasoning|agent_message|additional_tools|compaction\w*|ghost_snapshot|\w+_search_(?:call|output))$/;
const INJECTED = /^\s*(?:<[a-z_]+[ >]|# AGENTS\.md)/;
const INSTRUCTIONS = /^(?:# AGENTS\.md instructions for (.+)|<skill>\s*<name>.*<\/name>\s*<path>(.+)<\/path>)/;
/** An editor puts the open files and the attachments above this heading. */
const OWN_WORDS = '\n## My request for Codex:\n';
/** What Codex itself tells the model in a developer message. */
const OWN_NOTE = /^\s*(?:<[a-z_ ]+>|Approved command prefix|You are `)/;

export const codexRollout: Format = {
  title: 'Codex',
  host: 'codex',
  scan: {},
  recognises: (record) => isObject(record.payload) && ROWS.has(string(record.type)),
  open: (context) => new RolloutReader(context),
  otherFiles: /(?:^|[\\/])(?:history|session_index)\.jsonl$/i,
  history: {
    folders: (env, home) =>
      ['sessions', 'archived_sessions'].map((name) => join(env.CODEX_HOME || join(home, '.codex'), name)),
  },
};

class RolloutReader implements Reader {
  private readonly calls: Calls;
  /** The threads of this file and those whose history it copies. */
  private readonly threads = new Set<string>();
  private agent: string | undefined;
  private ownFrom = 0;
  private cwd: string | undefined;
  private model: string | undefined;
  private reply = 0;
  private answered = false;
  /** Context from a hook carries no event name, so it is named by what came before it. */
  private moment = 'SessionStart';
  /** A prompt, like Stop feedback, is stored twice in a row. */
  private lastSaid: string | undefined;

  constructor(private readonly context: Context) {
    this.calls = new Calls(context);
  }

  read(record: JsonObject, row: number): boolean {
    const payload = object(record.payload);
    if (record.type === 'session_meta') this.enterThread(payload);
    if ((integer(record.ordinal) ?? this.ownFrom) < this.ownFrom) return true;
    const time = optional(record.timestamp);
    const base: EventBase = {
      row,
      time,
      agent: this.agent,
      key: time && `${time} ${string(payload.type)} ${string(payload.id)}`,
    };
    if (record.type === 'compacted' || payload.type === 'task_started') this.moment = 'SessionStart';
    if (record.type === 'response_item') return this.item(payload, base);
    if (record.type === 'event_msg') this.event(payload, base);
    else if (record.type === 'compacted') this.context.emit({ type: 'notice', ...base, kind: 'compaction' });
    else if (record.type === 'turn_context')
      [this.cwd, this.model] = [optional(payload.cwd) ?? this.cwd, optional(payload.model)];
    return ROWS.has(string(record.type));
  }

  end(): void {
    this.calls.flush();
  }

  private enterThread(meta: JsonObject): void {
    const id = string(meta.id);
    if (this.threads.has(id)) return;
    this.calls.flush();
    const parent = optional(
      meta.parent_thread_id ?? object(object(object(meta.source).subagent).thread_spawn).parent_thread_id,
    );
    for (const thread of [id, parent, optional(meta.forked_from_id)])
      if (thread !== undefined) this.threads.add(thread);
    this.agent = parent && id;
    this.ownFrom = integer(meta.subagent_history_start_ordinal) ?? 0;
    this.cwd = optional(meta.cwd);
    this.moment = 'SessionStart';
    const session = parent ? (optional(meta.session_id) ?? parent) : id;
    this.context.emit({ type: 'timeline', version: TIMELINE_VERSION, host: 'codex', session, cwd: this.cwd });
  }

  private item(item: JsonObject, base: EventBase): boolean {
    const type = string(item.type);
    const id = string(item.call_id);
    if (type === 'message') this.message(item, base);
    else if (/^(?:function|custom_tool|local_shell)_call$/.test(type)) {
      if (this.answered) this.reply++;
      [this.answered, this.moment, this.lastSaid] = [false, 'PostToolUse', undefined];
      const namespace = string(item.namespace).startsWith('mcp')
        ? `${string(item.namespace).replace(/__$/, '')}__`
        : '';
      const name = namespace + (string(item.name) || 'local_shell');
      const input = item.input ?? item.action ?? parseJson(string(item.arguments));
      const script = name === 'exec' && typeof input === 'string' ? input : undefined;
      const calls = script === undefined ? [{ name, input }] : callsInScript(script);
      // A fork gives copied rows new times, so a call id that looks random is the key by itself.
      const key = isUnique(id) ? id : base.time && `${id} ${base.time}`;
      this.calls.request(
        id,
        { ...base, key, reply: String(this.reply), cwd: this.cwd, model: this.model },
        calls,
        script,
      );
    } else if (/^(?:function|custom_tool|local_shell)_call_output$/.test(type)) {
      this.answered = true;
      this.calls.output(id, item.output, base);
    } else return DULL_ITEMS.test(type);
    return true;
  }

  private message(item: JsonObject, base: EventBase): void {
    const text = textOf(item.content);
    const kinds = object(item.internal_chat_message_metadata_passthrough).content_item_kinds;
    const isKind = (kind: string) => Array.isArray(kinds) && kinds.includes(kind);
    if (item.role === 'assistant') {
      this.lastSaid = undefined;
      if (!this.calls.pending) this.context.emit({ type: 'notice', ...base, kind: 'reply' });
    } else if (kinds ? isKind('hooks.additional_context') : this.isUnmarkedContext(item, text))
      this.hook(this.moment, text, base, 'ok');
    else if (item.role === 'user' && text.startsWith('<hook_prompt')) {
      this.stopFeedback(unescapeXml(text.replace(/<\/?hook_prompt[^<>]*>/g, '')), base);
    } else if (item.role === 'user' && (kinds ? isKind('user.text') : !INJECTED.test(text))) this.prompt(text, base);
    else if (item.role === 'user') this.instructions(text, base);
  }

  private instructions(text: string, base: EventBase): void {
    const [, folder, skill] = INSTRUCTIONS.exec(text) ?? [];
    const path = skill ?? (folder && `${folder}/AGENTS.md`);
    if (path) this.context.emit({ type: 'notice', ...base, kind: 'notification', loaded: { path, text } });
  }

  /** Older versions do not mark a hook's context. It is an untagged developer message right after the prompt. */
  private isUnmarkedContext(item: JsonObject, text: string): boolean {
    return item.role === 'developer' && this.moment === 'UserPromptSubmit' && !OWN_NOTE.test(text);
  }

  private hook(event: string, text: string, base: EventBase, outcome: 'ok' | 'denied'): void {
    const lost = cutIn(text);
    const more = { outcome, cut: lost > 0, characters: text.length + lost };
    for (const entry of hookHeard(base, event, text, more)) this.context.emit(entry);
  }

  /** The running total can start at that of a parent or of a fork's source, so the replies are summed instead. */
  private usage(info: JsonObject, { row, time, agent }: EventBase): void {
    const { input_tokens: input, output_tokens: output } = object(info.last_token_usage);
    // The event is written again whenever the rate limits change.
    const of = `${sumOf(object(info.total_token_usage).total_tokens)} ${sumOf(input)}`;
    if (input) this.context.emit({ type: 'usage', row, time, agent, input: sumOf(input), output: sumOf(output), of });
  }

  private event(event: JsonObject, base: EventBase): void {
    const item = object(event.item);
    if (event.type === 'user_message') this.prompt(string(event.message), base);
    else if (event.type === 'token_count') this.usage(object(event.info), base);
    else if (event.type === 'exec_command_end') this.calls.execution(event, base);
    else if (event.type !== 'item_completed') return;
    else if (item.type === 'UserMessage') this.prompt(textOf(item.content), base);
    else if (item.type === 'CommandExecution') this.calls.execution(item, base);
    else if (item.type === 'HookPrompt') this.stopFeedback(textOf(item.fragments), base);
  }

  private isEcho(text: string): boolean {
    const echo = text === this.lastSaid;
    this.lastSaid = text;
    return echo;
  }

  private prompt(text: string, base: EventBase): void {
    if (this.isEcho(text)) return;
    this.calls.flush();
    [this.answered, this.moment] = [true, 'UserPromptSubmit'];
    this.context.emit({ type: 'prompt', ...base, text: text.split(OWN_WORDS, 2).at(-1) ?? text });
  }

  private stopFeedback(text: string, base: EventBase): void {
    if (!this.isEcho(text)) this.hook(this.agent ? 'SubagentStop' : 'Stop', text, base, 'denied');
  }
}

import { basename, join } from 'node:path';
import { readIfPresent } from '../../lib/files/if-present.ts';
import type { JsonObject } from '../../lib/files/json.ts';
import { nodeCrypto } from '../../lib/files/on-demand.ts';
import { isUnique, object, objects, optional, string, textOf } from '../fields.ts';
import { isInside } from '../folders.ts';
import type { Context, Format, Reader } from '../format.ts';
import { type EventBase, TIMELINE_VERSION } from '../timeline.ts';
import { callEvent, POINTER, promptEvents, responseEvents } from './messages.ts';
import { tokensOf } from './usage.ts';

export const geminiSession: Format = {
  title: 'Gemini CLI',
  host: 'gemini',
  lists: ['messages'],
  scan: { pointer: POINTER },
  sideFolder: 'tool-outputs',
  otherFiles: /(?:^|[\\/])logs\.json$/i,
  recognises: (record) =>
    ('sessionId' in record && 'projectHash' in record) ||
    ('id' in record && 'content' in record && (record.type === 'gemini' || record.type === 'user')),
  open: (context) => new SessionReader(context),
  history: {
    // Its macOS sandbox may not write to the first.
    folders: (env, home) => ['.', '.cache'].map((under) => join(env.GEMINI_CLI_HOME || home, under, '.gemini', 'tmp')),
    // Older versions name the folder by the hash of the project's path.
    owns(subfolder, root) {
      const recorded = readIfPresent(join(subfolder, '.project_root'))?.trim();
      return recorded
        ? isInside(recorded, [root])
        : basename(subfolder) === nodeCrypto().createHash('sha256').update(root).digest('hex');
    },
  },
};

/** The file is an edit log that writes a message again as it fills. Removals are ignored: the agent had seen the text. */
class SessionReader implements Reader {
  private session: string | undefined;
  private agent: string | undefined;
  private root: string | undefined;
  private readonly called = new Set<string>();
  private readonly answered = new Set<string>();
  private readonly unanswered = new Map<string, string>();
  private readonly messages = new Set<string>();
  private readonly prompts = new Set<string>();
  /** After a compaction the kept messages are written again, under new ids. */
  private replaying = false;

  constructor(private readonly context: Context) {}

  read(record: JsonObject, row: number): boolean {
    if ('sessionId' in record && !('type' in record)) this.header(record);
    else if (record.type) return this.message(record, row);
    for (const message of objects(object(record.$set).messages)) this.message(message, row);
    if (record.$patch) this.replaying = false;
    return ['sessionId', 'messages', 'lastUpdated', 'summary', '$set', '$patch', '$rewindTo'].some(
      (key) => key in record,
    );
  }

  private header(record: JsonObject): void {
    const id = string(record.sessionId);
    if (id === this.session) return;
    this.session = id;
    this.agent = record.kind === 'subagent' ? id : undefined;
    this.root = this.context.beside(this.agent ? '../../.project_root' : '../.project_root')?.trim();
    // A subagent's file lies in a folder named after its parent session.
    const session = this.agent ? this.context.folder : id;
    this.context.emit({ type: 'timeline', version: TIMELINE_VERSION, host: 'gemini', session, cwd: this.root });
  }

  private message(message: JsonObject, row: number): boolean {
    const time = optional(message.timestamp);
    const name = `${string(message.id)} ${time ?? this.session}`;
    const base: EventBase = { row, time, agent: this.agent, key: name };
    if (message.type === 'user') this.user(message, base, name);
    else if (message.type === 'gemini') {
      if (message.tokens && !this.replaying)
        this.context.emit({
          type: 'usage',
          row,
          time,
          agent: this.agent,
          ...tokensOf(object(message.tokens)),
          of: name,
        });
      const calls = objects(message.toolCalls);
      if (calls.length > 0) this.toolCalls(calls, base, optional(message.model));
      else if (!this.replaying && textOf(message.content) && !this.messages.has(name)) {
        this.context.emit({ type: 'notice', ...base, kind: 'reply' });
      }
      this.messages.add(name);
    } else return /^(?:info|error|warning)$/.test(string(message.type));
    return true;
  }

  private user(message: JsonObject, base: EventBase, name: string): void {
    for (const { functionResponse } of objects(message.content)) {
      const key = this.unanswered.get(string(object(functionResponse).id));
      if (functionResponse && key)
        this.respond(key, { id: object(functionResponse).id, result: [{ functionResponse }] }, base);
    }
    const parts = (Array.isArray(message.content) ? message.content : [message.content]).map((part) => textOf([part]));
    const text = parts.join('');
    if (!text || this.messages.has(`${name} ${text}`) || (this.replaying && this.prompts.has(text))) return;
    this.messages.add(`${name} ${text}`);
    this.replaying = text.includes('<state_snapshot>');
    if (this.replaying) this.context.emit({ type: 'notice', ...base, kind: 'compaction' });
    else for (const event of promptEvents(base, parts, this.called.size === 0)) this.context.emit(event);
    this.prompts.add(text);
  }

  private toolCalls(calls: JsonObject[], base: EventBase, model: string | undefined): void {
    // A call keeps its id through a compaction. Where the id is redacted, only its place tells it.
    const keys = calls.map(({ id }, index) =>
      isUnique(string(id)) && /\d{6}/.test(string(id)) ? string(id) : `${base.key} ${index}`,
    );
    for (const [index, key] of keys.entries()) {
      const call = calls[index] ?? {};
      if (this.called.has(key)) continue;
      this.called.add(key);
      this.unanswered.set(string(call.id), key);
      this.replaying = false;
      const isMcp = string(call.displayName).endsWith('MCP Server)');
      this.context.emit({
        ...callEvent({ ...base, key }, string(call.id), string(call.name), object(call.args), this.root, isMcp),
        model,
      });
    }
    for (const [index, key] of keys.entries()) if (calls[index]?.result) this.respond(key, calls[index], base);
  }

  private respond(key: string, call: JsonObject, base: EventBase): void {
    if (this.answered.has(key)) return;
    this.answered.add(key);
    this.unanswered.delete(string(call.id));
    const parts = objects(Array.isArray(call.result) ? call.result : [call.result]);
    const response = object(object(parts[0]?.functionResponse).response);
    const output = [string(response.output) || textOf(response.content), textOf(parts)].filter(Boolean).join('\n');
    const at = { ...base, time: optional(call.timestamp) ?? base.time, key: `${key} out` };
    for (const event of responseEvents(
      at,
      string(call.id),
      output,
      string(response.error),
      string(call.resultDisplay),
    )) {
      this.context.emit(event);
    }
  }
}

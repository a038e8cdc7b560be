import { type JsonObject, parseJson } from '../../lib/files/json.ts';
import { object, objects, optional, string } from '../fields.ts';
import type { Context, Format, Reader } from '../format.ts';
import { type EventBase, TIMELINE_VERSION } from '../timeline.ts';
import { powershell, shell } from '../tools.ts';
import { usesWith } from './tools.ts';

const NO_OUTPUT =
  "VS Code's Copilot Chat recorded this session's commands and none of their output, so its calls are counted, but no line in it can be measured.";

/** It has the rows of Copilot CLI, and tools of its own. */
export const vscodeTranscript: Format = {
  title: "VS Code's Copilot Chat",
  host: 'vscode',
  recognises: (record) => record.type === 'session.start' && 'vscodeVersion' in object(record.data),
  open: (context) => new TranscriptReader(context.emit),
};

class TranscriptReader implements Reader {
  private cwd: string | undefined;
  private useOf = usesWith(shell);
  /** The calls that a reply asked for. Those of a chat that was replayed into the file have no other row. */
  private readonly requested = new Set<string>();
  private ranCommand = false;
  private hasOutput = false;

  constructor(private readonly emit: Context['emit']) {}

  read(record: JsonObject, row: number): boolean {
    const data = object(record.data);
    const time = optional(record.timestamp);
    const base: EventBase = { row, time, key: time && `${string(record.id)} ${time}` };
    const id = string(data.toolCallId);
    switch (record.type) {
      case 'session.start': {
        this.cwd = optional(object(data.context).cwd);
        if (/^[a-z]:/i.test(this.cwd ?? '')) this.useOf = usesWith(powershell);
        const session = string(data.sessionId);
        this.emit({ type: 'timeline', version: TIMELINE_VERSION, host: 'vscode', session, cwd: this.cwd });
        return true;
      }
      case 'user.message':
        this.emit({ type: 'prompt', ...base, text: string(data.content) });
        return true;
      case 'assistant.message':
        this.reply(objects(data.toolRequests), base);
        return true;
      case 'tool.execution_start':
        if (!this.requested.delete(id)) this.call(base, id, string(data.toolName), data.arguments);
        return true;
      case 'tool.execution_complete': {
        const text = string(object(data.result).content);
        this.hasOutput ||= text !== '';
        // A command succeeds here whatever its exit code.
        this.emit({ type: 'result', ...base, call: id, text, status: data.success === false ? 'failed' : undefined });
        return true;
      }
      default:
        return record.type === 'assistant.turn_start' || record.type === 'assistant.turn_end';
    }
  }

  gap(): string | undefined {
    return this.ranCommand && !this.hasOutput ? NO_OUTPUT : undefined;
  }

  private reply(requests: JsonObject[], base: EventBase): void {
    this.emit({ type: 'notice', ...base, kind: 'reply' });
    for (const [index, { toolCallId, name, arguments: input }] of requests.entries()) {
      this.requested.add(string(toolCallId));
      this.call({ ...base, key: base.key && `${base.key}#${index}` }, string(toolCallId), string(name), input);
    }
  }

  private call(base: EventBase, id: string, name: string, input: unknown): void {
    const use = this.useOf(name, object(typeof input === 'string' ? parseJson(input) : input));
    this.ranCommand ||= use.tool === 'shell';
    this.emit({ type: 'call', ...base, id, name, cwd: this.cwd, ...use });
  }
}

import type { JsonObject } from '../../lib/files/json.ts';
import { resolvePath } from '../../lib/shell/paths.ts';
import { integer, object, optional, statusOf, string, sumOf, timeOf } from '../fields.ts';
import type { Context } from '../format.ts';
import { type Call, type EventBase, type Result, TIMELINE_VERSION, type Tokens } from '../timeline.ts';
import { actionOf } from './tools.ts';

const REFUSED = /rejected permission|rule which prevents|permission denied by/i;

function resultOf(state: JsonObject, call: Call): Result {
  const metadata = object(state.metadata);
  const exit = integer(metadata.exit);
  const error = string(state.error);
  const cut = typeof metadata.truncated === 'boolean' ? metadata.truncated : undefined;
  return {
    type: 'result',
    row: call.row,
    time: timeOf(object(state.time).end) ?? call.time,
    agent: call.agent,
    key: call.key && `${call.key} out`,
    call: call.id,
    text: string(state.output) || error,
    exit,
    status: state.status === 'error' ? (REFUSED.test(error) ? 'declined' : 'failed') : statusOf(exit),
    cut,
    full: cut ? optional(metadata.output) : undefined,
    sideFile: optional(metadata.outputPath),
  };
}

/** Versions differ on whether `output` holds the reasoning. The total always does. */
function tokensOf({ total, input, output, reasoning, cache }: JsonObject): Tokens {
  const taken = sumOf(input, object(cache).read, object(cache).write);
  return { input: taken, output: sumOf(total) > taken ? sumOf(total) - taken : sumOf(output, reasoning) };
}

/** A session has messages, and a message has parts. The export, the database and the stream all hold these. */
export class Parts {
  private agent: string | undefined;
  private directory: string | undefined;
  private info: JsonObject = {};
  private calls = 0;
  /** A step is one reply of the model: all its calls come before any of its results. */
  private readonly results: Result[] = [];

  constructor(private readonly context: Context) {}

  /** A subagent's session has a `parentID`. */
  session({ id, parentID, directory }: JsonObject): void {
    this.endStep();
    [this.agent, this.directory] = [parentID ? string(id) : undefined, optional(directory)];
    const session = string(parentID ?? id);
    this.context.emit({ type: 'timeline', version: TIMELINE_VERSION, host: 'opencode', session, cwd: this.directory });
  }

  prompt(info: JsonObject, parts: JsonObject[], row: number): void {
    this.message(info);
    const base = this.baseAt(row);
    const said = parts.filter((part) => part.type === 'text' && !part.synthetic).map((part) => string(part.text));
    const kind = parts.some((part) => part.type === 'compaction') ? 'compaction' : 'notification';
    this.context.emit(
      said.length > 0 ? { type: 'prompt', ...base, text: said.join('\n') } : { type: 'notice', ...base, kind },
    );
  }

  reply(info: JsonObject, row: number): void {
    this.message(info);
    this.context.emit({ type: 'notice', ...this.baseAt(row), kind: 'reply' });
  }

  /** One part of the last reply. */
  part(part: JsonObject, row: number): void {
    if (part.type === 'step-start' || part.type === 'step-finish') this.endStep();
    if (part.type === 'tool') this.tool(part, row);
    else if (part.type === 'step-finish' && part.tokens)
      this.context.emit({ type: 'usage', ...this.baseAt(row), ...tokensOf(object(part.tokens)) });
  }

  endStep(): void {
    for (const result of this.results.splice(0)) this.context.emit(result);
  }

  private message(info: JsonObject): void {
    this.endStep();
    this.info = info;
  }

  private baseAt(row: number): EventBase {
    return { row, time: timeOf(object(this.info.time).created), agent: this.agent };
  }

  /** One part holds a call and its result. */
  private tool(part: JsonObject, row: number): void {
    const state = object(part.state);
    if (state.status === 'pending') return;
    const [name, input, start] = [string(part.tool), object(state.input), timeOf(object(state.time).start)];
    // A fork gives its copy of a part a new id, and keeps these. Call ids alone may be redacted.
    const key = start && `${string(part.callID)} ${start} ${this.results.length}`;
    const folder = optional(object(this.info.path).cwd) ?? this.directory;
    const cwd = input.workdir ? resolvePath(folder ?? '.', string(input.workdir)) : folder;
    const [id, model] = [key ?? String(this.calls++), optional(this.info.modelID)];
    const call: Call = { type: 'call', ...this.baseAt(row), key, id, name, model, cwd, ...actionOf(name, input) };
    if (state.status !== 'running') this.results.push(resultOf(state, call));
    this.context.emit(call);
  }
}

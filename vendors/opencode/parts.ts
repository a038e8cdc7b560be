import type { JsonObject } from '../../lib/files/json.ts';
import { resolvePath } from '../../lib/shell/paths.ts';
import { integer, object, optional, statusOf, string, sumOf, timeOf } from '../fields.ts';
import type { Context } from '../format.ts';
import { type Call, type EventBase, type Result, TIMELINE_VERSION, type Tokens } from '../timeline.ts';
import { actionOf } from './tools.ts';

const REFUSED = /rejected permission|rule which prevents|permission denied by|^Permission denied: \w+$/i;
const SAVED = /^\[showing .{1,60}; full output saved to (.+)\]$/m;

function resultOf(state: JsonObject, call: Call): Result {
  // The stream of version 2 wraps it once more.
  const metadata = object(object(state.metadata).metadata ?? state.metadata);
  const text = string(state.output) || string(state.error);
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
    text,
    exit,
    status: state.status === 'error' ? (REFUSED.test(error) ? 'declined' : 'failed') : statusOf(exit),
    cut,
    full: cut ? optional(metadata.output) : undefined,
    sideFile: optional(metadata.outputPath) ?? (cut ? SAVED.exec(text.slice(-1000))?.[1] : undefined),
    task: metadata.status === 'running' ? optional(metadata.shellID) : undefined,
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
  /** The commands that go on in the background, by the id of their shell. */
  private readonly background = new Map<string, Call>();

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
    else if (part.type === 'step-finish' && part.tokens) this.count(tokensOf(object(part.tokens)), row);
  }

  /** The whole output of a command that ended in the background. False where its call is not known. */
  ended(shell: string, state: JsonObject, row: number): boolean {
    const call = this.background.get(shell);
    if (call) this.context.emit(resultOf(state, { ...call, row, key: call.key && `${call.key} end` }));
    return this.background.delete(shell);
  }

  moveTo(directory: string | undefined): void {
    this.directory = directory ?? this.directory;
  }

  endStep(): void {
    for (const result of this.results.splice(0)) this.context.emit(result);
  }

  /** A fork's copy of a reply keeps its time, and was paid for once. */
  private count(tokens: Tokens, row: number): void {
    const base = this.baseAt(row);
    const key = base.time && `${base.time} ${tokens.input} ${tokens.output}`;
    this.context.emit({ type: 'usage', ...base, key, ...tokens });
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
    const key = start && `${string(part.callID ?? part.id)} ${start} ${this.results.length}`;
    const folder = optional(object(this.info.path).cwd) ?? this.directory;
    const cwd = input.workdir ? resolvePath(folder ?? '.', string(input.workdir)) : folder;
    const [id, model] = [key ?? String(this.calls++), optional(this.info.modelID)];
    const call: Call = { type: 'call', ...this.baseAt(row), key, id, name, model, cwd, ...actionOf(name, input) };
    const result = state.status === 'running' ? undefined : resultOf(state, call);
    if (result) this.results.push(result);
    if (result?.task) this.background.set(result.task, call);
    this.context.emit(call);
  }
}

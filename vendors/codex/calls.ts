import type { JsonObject } from '../../files/json.ts';
import { resolvePath } from '../../shell/paths.ts';
import { integer, object, statusOf, string } from '../fields.ts';
import type { Context } from '../format.ts';
import { hookHeard } from '../hook-heard.ts';
import type { Call, EventBase } from '../timeline.ts';
import { commandText } from '../tools.ts';
import { cutIn, type Piece, readOutput } from './output.ts';
import { onlyRows, printsWhole, withoutOwnLines } from './printed.ts';
import type { ScriptCall } from './script.ts';
import { actionOf, runsCommand } from './tools.ts';

/** Codex's own record of a command that ended. The model may have seen all of its output, a part, or none. */
interface Execution {
  base: EventBase;
  output: string;
  exit?: number;
}

/** One call of the model. In code mode it is a script, which makes any number of tool calls. */
interface Request {
  id: string;
  template: Pick<Call, keyof EventBase | 'reply' | 'cwd' | 'model'>;
  /** The script's source, in code mode. */
  script: string | undefined;
  parts: { call: Call; execution?: Execution; conditional?: boolean }[];
  /** It makes a call whose command is known only once it has run. */
  computed: boolean;
}

/** Joins calls, executions and outputs. A call waits for its output, by when it is known which commands it ran. */
export class Calls {
  private open: Request[] = [];
  /** Commands that outlived their call, by their text. */
  private readonly running = new Map<string, string>();

  private recordsExecutions = false;

  constructor(private readonly context: Context) {}

  get pending(): boolean {
    return this.open.length > 0;
  }

  request(id: string, template: Request['template'], calls: ScriptCall[], script?: string): void {
    const request: Request = { id, template, script, parts: [], computed: false };
    for (const { name, input, conditional } of calls) {
      const fields = typeof input === 'string' ? { input } : object(input);
      if (runsCommand(name) && !commandText(fields.cmd ?? fields.command)) request.computed = true;
      else this.add(request, name, fields).conditional = conditional;
    }
    if (this.open.push(request) > 200) this.emitCalls(this.open.shift());
  }

  private add(request: Request, name: string, input: JsonObject): Request['parts'][number] {
    const { template, parts } = request;
    const suffix = parts.length > 0 ? `#${parts.length}` : '';
    const cwd = input.workdir ? resolvePath(template.cwd ?? '.', string(input.workdir)) : template.cwd;
    const action = actionOf(name, input);
    const key = template.key && template.key + suffix;
    const part = { call: { type: 'call' as const, ...template, key, id: request.id + suffix, name, cwd, ...action } };
    parts.push(part);
    return part;
  }

  execution(item: JsonObject, base: EventBase): void {
    this.recordsExecutions = true;
    const command = commandText(item.command);
    const execution = { base, output: string(item.aggregated_output), exit: integer(item.exit_code) };
    const id = item.call_id ?? item.id;
    const ranIt = ({ call, execution: earlier }: Request['parts'][number]) =>
      !earlier && call.tool === 'shell' && (call.id === id || call.command === command);
    let part = this.open.flatMap((request) => request.parts).find(ranIt);
    const started = this.running.get(command);
    if (!part && started) {
      this.running.delete(command);
      this.emitRecorded(started, execution);
      return;
    }
    const script = this.open.find((request) => request.computed);
    if (!part && script)
      part = this.add(script, 'exec_command', { cmd: command, workdir: pathOfUrl(string(item.cwd)) });
    if (part) part.execution = execution;
  }

  output(id: string, output: unknown, base: EventBase): void {
    const at = this.open.findIndex((request) => request.id === id);
    const [request] = at < 0 ? [] : this.open.splice(at, 1);
    const { pieces, cell, denial, replacement } = readOutput(output);
    for (const piece of pieces)
      if (request?.script) piece.text = withoutOwnLines(piece.text, request.script, this.context);
    const printed = pieces.map((piece) => piece.text).join('\n');
    if (!request) {
      this.context.emit({ type: 'result', ...base, call: id, text: printed });
      return;
    }
    const executed = request.parts.some((part) => part.execution);
    const goesOn = cell !== undefined || pieces.some((piece) => piece.task);
    // Where executions are recorded, a command without one stood in a branch that was not taken.
    if (this.recordsExecutions && !goesOn && !denial) {
      request.parts = request.parts.filter(
        ({ call, execution, conditional }) => execution || call.tool !== 'shell' || !(executed || conditional),
      );
    }
    const oneEach = pieces.length === request.parts.length && !(request.computed && !executed);
    if ((!oneEach && !executed) || cell) mergeCommands(request);
    if (request.computed && !executed) this.add(request, 'exec', {});
    this.emitCalls(request);

    const replaced =
      executed &&
      replacement !== undefined &&
      !request.parts.some((part) => part.execution?.output.includes(replacement));
    const printedRows = new Set(oneEach && !executed ? [] : printed.split('\n').map((row) => row.trim()));
    const speaker = request.parts.find(({ call }) => /^(?:shell|poll|mcp)$/.test(call.tool));
    for (const [index, part] of request.parts.entries()) {
      const { call, execution } = part;
      let piece: Piece | undefined = oneEach ? pieces[index] : undefined;
      if (request.script && execution && printsWhole(printed, execution.output))
        piece = { ...piece, text: execution.output };
      else if (execution && request.parts.length > 1) piece = { text: onlyRows(execution.output, printedRows) };
      else if (!piece && part === speaker) piece = { ...pieces.at(-1), text: printed };
      const exit = execution?.exit ?? piece?.exit;
      const task = cell ? `cell ${cell}` : piece?.task;
      const status = denial && !execution ? 'denied' : statusOf(exit);
      const text = replaced && request.parts.length === 1 ? '' : (piece?.text ?? '');
      this.context.emit({
        type: 'result',
        ...base,
        key: call.key && `${call.key} out`,
        call: call.id,
        text,
        status,
        exit,
        task,
        cut: cutIn(text) > 0,
      });
      if (execution && execution.output.trim() !== text.trim()) this.emitRecorded(call.id, execution);
      if (task && !execution && call.tool === 'shell') this.running.set(call.command, call.id);
    }
    const key = request.template.key && `${request.template.key} hook`;
    const reason = denial ?? (replaced ? replacement : undefined);
    if (reason === undefined) return;
    for (const event of hookHeard({ ...base, key }, denial ? 'PreToolUse' : 'PostToolUse', reason, {
      outcome: 'denied',
    }))
      this.context.emit(event);
  }

  /** Emits the calls that never got an output. */
  flush(): void {
    for (const request of this.open.splice(0)) this.emitCalls(request);
  }

  private emitCalls(request: Request | undefined): void {
    for (const { call } of request?.parts ?? []) this.context.emit(call);
  }

  private emitRecorded(call: string, { base, output, exit }: Execution): void {
    this.context.emit({ type: 'result', ...base, call, text: '', full: output, status: statusOf(exit), exit });
  }
}

/** Where a script's output cannot be shared out, its commands are taken as one compound command. */
function mergeCommands(request: Request): void {
  const shells = request.parts.flatMap(({ call }) => (call.tool === 'shell' ? [call] : []));
  const [first] = shells;
  if (!first || shells.length === 1) return;
  first.command = shells.map((call) => call.command).join('\n');
  request.parts = request.parts.filter(({ call }) => call === first || call.tool !== 'shell');
}

function pathOfUrl(url: string): string {
  try {
    return url.startsWith('file://') ? decodeURIComponent(url.slice(7)) : url;
  } catch {
    return url;
  }
}

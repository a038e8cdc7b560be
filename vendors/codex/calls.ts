import type { JsonObject } from '../../lib/files/json.ts';
import { resolvePath } from '../../lib/shell/paths.ts';
import { integer, object, statusOf, string } from '../fields.ts';
import type { Context } from '../format.ts';
import { hookHeard } from '../hook-heard.ts';
import { type Piece, withoutOwnLines } from '../script-output.ts';
import type { EventBase } from '../timeline.ts';
import { commandText } from '../tools.ts';
import { cutIn, readOutput } from './output.ts';
import {
  type Answer,
  type Execution,
  mergeCommands,
  type Part,
  printedIn,
  type Request,
  replacementIn,
  shareOut,
  wasExecuted,
} from './request.ts';
import type { ScriptCall } from './script.ts';
import { actionOf, runsCommand } from './tools.ts';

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

  private add(request: Request, name: string, input: JsonObject): Part {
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
    const ranIt = ({ call, execution: earlier }: Part) =>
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
    const answer = readOutput(output);
    for (const piece of answer.pieces)
      if (request?.script) piece.text = withoutOwnLines(piece.text, request.script, this.context);
    if (!request) {
      this.context.emit({ type: 'result', ...base, call: id, text: printedIn(answer) });
      return;
    }
    const oneEach = this.settleParts(request, answer);
    this.emitCalls(request);

    const replacement = replacementIn(request, answer);
    const isEmptied = replacement !== undefined && request.parts.length === 1;
    for (const [part, piece] of shareOut(request, answer, oneEach))
      this.emitResult(part, { ...piece, text: isEmptied ? '' : (piece?.text ?? '') }, answer, base);

    const reason = answer.denial ?? replacement;
    if (reason === undefined) return;
    const key = request.template.key && `${request.template.key} hook`;
    const event = answer.denial ? 'PreToolUse' : 'PostToolUse';
    for (const heard of hookHeard({ ...base, key }, event, reason, { outcome: 'denied' })) this.context.emit(heard);
  }

  /** Leaves the request with the calls that it made, and tells whether each has its own piece of the output. */
  private settleParts(request: Request, { pieces, cell, denial, declined }: Answer): boolean {
    const executed = wasExecuted(request);
    const goesOn = cell !== undefined || pieces.some((piece) => piece.task);
    // Where executions are recorded, a command without one stood in a branch that was not taken.
    if (this.recordsExecutions && !goesOn && !denial && !declined) {
      request.parts = request.parts.filter(
        ({ call, execution, conditional }) => execution || call.tool !== 'shell' || !(executed || conditional),
      );
    }
    const hasUnknownCall = request.computed && !executed;
    const oneEach = pieces.length === request.parts.length && !hasUnknownCall;
    if ((!oneEach && !executed) || cell) mergeCommands(request);
    if (hasUnknownCall) this.add(request, 'exec', {});
    return oneEach;
  }

  private emitResult(
    { call, execution }: Part,
    piece: Piece,
    { cell, denial, declined }: Answer,
    base: EventBase,
  ): void {
    const { text } = piece;
    const exit = execution?.exit ?? piece.exit;
    const task = cell ? `cell ${cell}` : piece.task;
    const stopped = denial ? 'denied' : declined && 'declined';
    const status = (!execution && exit === undefined && stopped) || statusOf(exit);
    const key = call.key && `${call.key} out`;
    this.context.emit({ type: 'result', ...base, key, call: call.id, text, status, exit, task, cut: cutIn(text) > 0 });
    if (execution && execution.output.trim() !== text.trim()) this.emitRecorded(call.id, execution);
    if (task && !execution && call.tool === 'shell') this.running.set(call.command, call.id);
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

function pathOfUrl(url: string): string {
  try {
    return url.startsWith('file://') ? decodeURIComponent(url.slice(7)) : url;
  } catch {
    return url;
  }
}

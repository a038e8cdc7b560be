import { baseName } from '../../lib/shell/paths.ts';
import { detached } from '../../lib/text/detached.ts';
import { hash } from '../../lib/text/hash.ts';
import { mask } from '../../lib/text/mask.ts';
import type { Call, HookOutput, Result } from '../../vendors/timeline.ts';
import { isScriptRunner } from '../calls/arguments.ts';
import { speaks } from '../calls/nature.ts';
import { type FindOptions, type FoundLine, findLines, mayHoldLine, rowsOf } from '../lines/find.ts';
import { LIMITS } from '../read/limits.ts';
import type { FoundShowing, Origin, Scope, Step } from './digest.ts';
import { isMcpSearch, partsOf, pathsOf } from './step.ts';
import { dividersIn, stretchAt } from './stretches.ts';

export interface Surroundings {
  find: Pick<FindOptions, 'markers' | 'hints'>;
  depth: Scope['depth'];
  sideFile(recorded: string): string | undefined;
  problem(row: number, message: string): void;
}

/** An origin, with the showings found in its output so far. */
interface Output {
  origin: Origin;
  step?: Step;
  /** Its index in `origins`, once it holds a line. */
  index?: number;
  showings: FoundShowing[];
}

type Moment = Pick<FoundShowing, 'at' | 'acts'>;

export const withoutRowNumbers = (text: string): string => text.replace(/^ {0,8}\d{1,9}[\t→:]/gm, '');

/** A command's output is not kept in a Markdown file. */
const mayBeOutput = (path: string) => !/\.mdx?$/i.test(path);

/** Whether a call's result can hold a line: its own, or one in the output of an earlier command that it reads. */
export const canShowLine = (call: Call): boolean =>
  call.tool === 'read' ? call.paths.some(mayBeOutput) : /^(?:shell|mcp|poll)$/.test(call.tool) || isMcpSearch(call);

/** Finds the lines in one timeline's outputs, and keeps track of which ones reached the model. */
export class Outputs {
  readonly showings = new Set<FoundShowing>();
  readonly origins: Origin[] = [];
  /** Whether a line has reached the model so far. */
  hasDelivered = false;
  /** Outputs that the agent can read later, by task id or by the base name of their file. */
  private readonly later = new Map<string, Output>();
  private readonly ofStep = new WeakMap<Step, Output>();

  constructor(private readonly around: Surroundings) {}

  /** Whether an output is still to come that a file reader may show. */
  get awaitsOutput(): boolean {
    return this.later.size > 0;
  }

  result(step: Step, index: number, result: Result, moment: Moment): void {
    if (step.tool === 'poll' || step.tool === 'read') this.readLater(step, result, moment);
    else if ((step.tool === 'shell' || step.tool === 'mcp' || isMcpSearch(step)) && this.mayMatter(step, result))
      this.ran(step, index, result, moment);
  }

  hook(event: HookOutput, moment: Moment): void {
    this.take({ origin: { event: event.event, by: event.by && mask(event.by) }, showings: [] }, event, moment);
  }

  /** The agent looks at more of an earlier command's output. */
  private readLater(step: Step, result: Result, moment: Moment): void {
    if (this.later.size === 0) return;
    const output = this.earlier(step.tool === 'poll' ? [step.text] : pathsOf(step).filter(mayBeOutput).map(baseName));
    if (!output) return;
    this.take(output, { ...result, text: withoutRowNumbers(result.text) }, moment);
    if (output.step && step.tool === 'poll' && result.exit !== undefined) output.step.status ??= result.status;
  }

  /** Whether a result may hold a line, or more of it may be read later. Only then is its command parsed. */
  private mayMatter(step: Step, { status, task, sideFile, text, full }: Result): boolean {
    if (status === 'declined') return false;
    const inBackground = task !== undefined || (step.text.includes('>') && /[^&>|]&(?![&>])/.test(step.text));
    if (inBackground || sideFile) return true;
    return [text, full].some((output) => output && mayHoldLine(output, this.around.find));
  }

  private ran(step: Step, index: number, result: Result, moment: Moment): void {
    const parts = partsOf(step);
    if (!parts.some(speaks)) {
      const output = this.earlier(parts.flatMap((part) => part.reads.map(baseName)));
      if (output) this.take(output, { ...result, text: withoutRowNumbers(result.text) }, moment);
      return;
    }
    const output = this.ofStep.get(step) ?? { origin: { step: index }, step, showings: [] };
    this.ofStep.set(step, output);
    const ongoing = parts.filter(({ command }) => command.background || result.task);
    for (const path of ongoing.flatMap(({ writes }) => writes)) this.later.set(baseName(path), output);
    this.take(output, result, moment);
  }

  /** None where a call reads several outputs at once, since a line could then be from any of them. */
  private earlier(names: string[]): Output | undefined {
    const named = names.flatMap((name) => this.later.get(name) ?? this.later.get(name.replace(/\.output$/, '')) ?? []);
    return new Set(named).size === 1 ? named[0] : undefined;
  }

  private take(output: Output, event: Result | HookOutput, moment: Moment): void {
    const { row, time, key, sideFile } = event;
    for (const name of [sideFile, 'task' in event ? event.task : undefined])
      if (name) this.later.set(detached(baseName(name)), output);
    const recorded = this.linesIn((sideFile && this.around.sideFile(sideFile)) || event.full || '', output, row);
    // A preview can break off in the middle of a line, and then the model did not get that line.
    const isCut = ({ text }: FoundLine) =>
      !recorded.some((whole) => whole.text === text) && recorded.some((whole) => whole.text.startsWith(text));
    const seen = this.linesIn(event.text, output, row).filter((line) => !isCut(line));

    for (const lines of [seen, recorded]) {
      const met = new Map<number, number>();
      for (const line of lines) {
        const text = detached(mask(line.text));
        const exact = hash(line.text);
        const nth = (met.get(exact) ?? 0) + 1;
        met.set(exact, nth);
        const around = { before: detached(line.around.before), after: detached(line.around.after) };
        const delivered = lines === seen;
        this.keep(output, nth, {
          ...line,
          text,
          exact,
          around,
          delivered,
          row,
          time,
          key: key && `${key} ${nth}`,
          ...moment,
        });
      }
    }
  }

  private linesIn(text: string, { step }: Output, row: number): (FoundLine & Pick<FoundShowing, 'stretch'>)[] {
    if (text === '') return [];
    const parts = step ? partsOf(step) : [];
    // `pnpm reel` may be the program `reel`.
    const programs = new Set(
      parts
        .filter(speaks)
        .flatMap(({ program, verb }) => [
          program,
          ...(isScriptRunner(program) ? verb.filter((word) => word !== 'run').slice(0, 1) : []),
        ]),
    );
    const { markers, hints } = this.around.find;
    const onLimit = (message: string) => this.around.problem(row, message);
    const lines = findLines(text, { markers, hints, programs, onLimit });
    const dividers = lines.length > 0 ? dividersIn(parts, () => rowsOf(text)) : [];
    if (dividers.length === 0) return lines;
    return lines.map((line) => ({ ...line, stretch: stretchAt(line.offset, dividers, parts.length) }));
  }

  /** `nth` counts the same text within one read. A later read that delivers it takes the place of an earlier one. */
  private keep(output: Output, nth: number, line: Omit<FoundShowing, 'origin'>): void {
    const same = output.showings.filter((found) => found.exact === line.exact)[nth - 1];
    if (same && (same.delivered || !line.delivered)) return;
    // Only another command of the call can make the same text a second showing, and one copy may be only displayed.
    if (nth > 1 + (output.step ? partsOf(output.step).length : 1)) return;
    output.index ??= this.origins.push(output.origin) - 1;
    const found = { ...line, origin: output.index };
    if (same) {
      this.showings.delete(same);
      output.showings[output.showings.indexOf(same)] = found;
    } else if (output.showings.length < 5 * LIMITS.linesPerOutput) output.showings.push(found);
    this.showings.add(found);
    this.hasDelivered ||= found.delivered;
  }
}

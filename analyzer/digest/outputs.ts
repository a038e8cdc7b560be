import { baseName } from '../../shell/paths.ts';
import type { HookOutput, Result } from '../../vendors/timeline.ts';
import { speaks } from '../commands/nature.ts';
import { partsOf, pathsOf, type Step } from '../judge/step.ts';
import { LIMITS } from '../limits.ts';
import { type FindOptions, type FoundLine, findLines, mayHoldLine } from '../lines/find.ts';

/** A call or a hook, with the lines found in its output so far. That output may arrive in several reads. */
export interface Origin {
  step?: Step;
  event?: string;
  sightings: Sighting[];
}

/** A line where it was found, before its source and asks are worked out. */
export interface Sighting extends FoundLine {
  origin: Origin;
  delivered: boolean;
  row: number;
  time: string | undefined;
  key: string | undefined;
  /** How many steps, and how many acts of the model, came before it. */
  at: number;
  acts: number;
}

export interface Surroundings {
  find: Pick<FindOptions, 'markers' | 'hints'>;
  window: number;
  /** The unanswered commands that may lie in a line's window. */
  awaited: Set<Step>;
  sideFile(recorded: string): string | undefined;
  problem(row: number, message: string): void;
}

type Moment = Pick<Sighting, 'at' | 'acts'>;

/** A slice keeps its whole parent string alive, so what is stored for long is copied. */
export const detached = (text: string): string => Buffer.from(text).toString();

const withoutRowNumbers = (text: string) => text.replace(/^ {0,8}\d{1,9}[\t→:]/gm, '');

/** Finds the lines in one timeline's outputs, and keeps track of which ones reached the model. */
export class Outputs {
  readonly sightings = new Set<Sighting>();
  latest: Sighting | undefined;
  /** Outputs that the agent can read later, by task id or by the base name of their file. */
  private readonly later = new Map<string, Origin>();
  private readonly origins = new WeakMap<Step, Origin>();

  constructor(private readonly around: Surroundings) {}

  result(step: Step, result: Result, moment: Moment): void {
    if (step.tool === 'poll' || step.tool === 'read') {
      const names = step.tool === 'poll' ? [step.text] : this.later.size > 0 ? pathsOf(step).map(baseName) : [];
      const origin = this.earlier(names);
      if (origin) this.take(origin, { ...result, text: withoutRowNumbers(result.text) }, moment);
      if (origin?.step && step.tool === 'poll')
        origin.step.status ??= result.exit === undefined ? undefined : result.status;
      return;
    }
    if (step.tool !== 'shell' && step.tool !== 'mcp') return;
    const inBackground = result.task !== undefined || (step.text.includes('>') && /[^&>|]&(?![&>])/.test(step.text));
    const { text, full, sideFile } = result;
    if (
      !inBackground &&
      !sideFile &&
      !mayHoldLine(text, this.around.find) &&
      !(full && mayHoldLine(full, this.around.find))
    )
      return;

    if (!partsOf(step).some(speaks)) {
      const origin = this.earlier(partsOf(step).flatMap((part) => part.reads.map(baseName)));
      if (origin) this.take(origin, { ...result, text: withoutRowNumbers(text) }, moment);
      return;
    }
    const origin = this.origins.get(step) ?? { step, sightings: [] };
    this.origins.set(step, origin);
    for (const part of partsOf(step)) {
      if (part.command.background || result.task)
        for (const path of part.writes) this.later.set(baseName(path), origin);
    }
    this.take(origin, result, moment);
  }

  hook(output: HookOutput, moment: Moment): void {
    this.take({ event: output.event, sightings: [] }, output, moment);
  }

  private earlier(names: string[]): Origin | undefined {
    return names.map((name) => this.later.get(name) ?? this.later.get(name.replace(/\.output$/, ''))).find(Boolean);
  }

  private take(origin: Origin, output: Result | HookOutput, moment: Moment): void {
    const { row, time, key, sideFile } = output;
    for (const name of [sideFile, 'task' in output ? output.task : undefined])
      if (name) this.later.set(detached(baseName(name)), origin);
    const programs = new Set(origin.step ? partsOf(origin.step).map((part) => part.program) : []);
    const options = { ...this.around.find, programs, onLimit: (message: string) => this.around.problem(row, message) };
    const recorded = findLines((sideFile && this.around.sideFile(sideFile)) || output.full || '', options);
    // A preview can break off in the middle of a line, and then the model did not get that line.
    const isCut = ({ text }: FoundLine) =>
      !recorded.some((whole) => whole.text === text) && recorded.some((whole) => whole.text.startsWith(text));
    const seen = findLines(output.text, options).filter((line) => !isCut(line));

    for (const [lines, delivered] of [
      [seen, true],
      [recorded, false],
    ] as const) {
      const met = new Map<string, number>();
      for (const { text, hint } of lines) {
        const nth = (met.get(text) ?? 0) + 1;
        met.set(text, nth);
        const known = origin.sightings.filter((sighting) => sighting.text === text);
        const same = known[nth - 1];
        if (same && (same.delivered || !delivered)) continue;
        const sighting = {
          origin,
          text: detached(text),
          hint,
          delivered,
          row,
          time,
          key: key && `${key} ${nth}`,
          ...moment,
        };
        if (same) {
          this.sightings.delete(same);
          origin.sightings[origin.sightings.indexOf(same)] = sighting;
        } else if (origin.sightings.length < 5 * LIMITS.linesPerOutput) origin.sightings.push(sighting);
        this.sightings.add(sighting);
        this.latest = sighting;
      }
    }
  }
}

import { append, groupBy, memoised } from '../../lib/text/lists.ts';
import type { Invocation } from '../calls/invocation.ts';
import { speaks } from '../calls/nature.ts';
import type { Step } from '../digest/digest.ts';
import { effectOfStep, partsOf, ran } from '../digest/step.ts';

/** Each search reads every command's text. Past this many, one pass that parses them all keeps the work linear. */
const MAX_SEARCHES = 100;

/** A command that ran and speaks for itself, with the index of its step. */
interface Run {
  index: number;
  source: string;
  works: boolean;
}

/** Which steps ran what, as indexes. A command is parsed only when its text names a program that is asked about. */
export class StepIndex {
  private readonly runs = new Map<string, Run[]>();
  private readonly sourcesOf = memoised((program) => groupBy(this.runsOf(program), ({ source }) => source));
  private complete = false;
  private asked = 0;
  private allCommands: number[] | undefined;
  readonly prompts: number[];

  constructor(readonly steps: Step[]) {
    this.prompts = this.where((step) => step.tool === 'prompt');
  }

  get commands(): number[] {
    this.allCommands ??= this.where((step) => ran(step) && effectOfStep(step) === 'work');
    return this.allCommands;
  }

  /** The first command that ran the program settles it, so the rest need not be parsed. */
  readonly has = memoised((program) => {
    if (++this.asked > MAX_SEARCHES) return this.runsOf(program).some(({ works }) => works);
    const isWork = (part: Invocation) => part.program === program && speaks(part) && part.effect === 'work';
    return this.steps.some((step) => mayHaveRun(step, program) && partsOf(step).some(isWork));
  });

  /** The steps in which a program did work. */
  readonly ofProgram = memoised((program) => [
    ...new Set(this.runsOf(program).flatMap(({ index, works }) => (works ? [index] : []))),
  ]);

  ofSource(program: string, source: string): number[] {
    return (this.sourcesOf(program).get(source) ?? []).map(({ index }) => index);
  }

  private where(test: (step: Step) => boolean): number[] {
    const indexes: number[] = [];
    for (const [index, step] of this.steps.entries()) if (test(step)) indexes.push(index);
    return indexes;
  }

  private runsOf(program: string): Run[] {
    if (!this.complete && !this.runs.has(program)) {
      this.complete = this.runs.size === MAX_SEARCHES;
      if (this.complete) this.runs.clear();
      else this.runs.set(program, []);
      this.search(this.complete ? undefined : program);
    }
    return this.runs.get(program) ?? [];
  }

  private search(wanted: string | undefined): void {
    const { steps } = this;
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index];
      if (!step || !mayHaveRun(step, wanted)) continue;
      for (const part of partsOf(step)) {
        const { program, source, effect } = part;
        const last = this.runs.get(program)?.at(-1);
        const isNew = last?.index !== index || last.source !== source;
        if (isNew && speaks(part) && program === (wanted ?? program))
          append(this.runs, program, { index, source, works: effect === 'work' });
      }
    }
  }
}

const mayHaveRun = (step: Step, program: string | undefined) =>
  ran(step) &&
  (step.tool === 'mcp' || step.aliases?.some(({ name }) => name === program) || mayRun(step.text, program));

/** Whether a command holds a program's name as a word. One typed in pieces, as `r"ee"l`, is not found. */
function mayRun(text: string, program: string | undefined): boolean {
  if (!program) return true;
  for (let at = text.indexOf(program); at >= 0; at = text.indexOf(program, at + 1)) {
    if (!/[a-z]/.test(text[at - 1] ?? '') && !/[a-z]/.test(text[at + program.length] ?? '')) return true;
  }
  return false;
}

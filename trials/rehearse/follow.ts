import type { Ask } from '../../analyzer/lines/asks.ts';
import type { Showing } from '../../analyzer/showing.ts';
import type { StandIn, StepResult } from './stand-in.ts';
import { Stuck, stuckOn } from './stuck.ts';

const LOOP = 3;
/** Times differ from run to run, and are no sign of progress. */
const TIMES = /\d[\d.]* ?m?s\b|\d+:\d\d[\d:.]*/g;

/** Does what each line asks, until none is left. */
class Follower {
  line: Showing | undefined;
  private printer = '';
  private pending: Ask[] = [];
  private readonly visits = new Map<string, number>();

  constructor(
    private readonly standIn: StandIn,
    private readonly programs: ReadonlySet<string>,
    private readonly limit: number,
  ) {}

  async from(first: StepResult): Promise<void> {
    this.take(first);
    for (let ask = this.pending.shift(); ask; ask = this.pending.shift()) {
      this.assertStepLeft();
      const result = await this.do(ask);
      if (this.noted(result) || this.pending.length > 0) continue;
      // Writing a file prints nothing, so the stand-in asks again, as an agent would.
      const resume = this.standIn.rules.resume ?? (result.output === undefined ? this.printer : undefined);
      if (!resume) return;
      this.assertStepLeft();
      this.noted(await this.standIn.run(resume));
    }
  }

  private async do(ask: Ask): Promise<StepResult> {
    const { standIn } = this;
    if (ask.kind === 'write' || ask.kind === 'read') return standIn.touch(ask, this.line?.text ?? '', this.printer);
    const command = await standIn.commandFor(ask, this.printer, this.programs);
    if (command === undefined) {
      throw new Stuck(
        'dead-end',
        `The stand-in cannot use ${ask.text}. Name a command that does the same in an analyze.expect rule.`,
      );
    }
    return standIn.runAsTold(command);
  }

  private noted(result: StepResult): boolean {
    this.standIn.note(result).follows = this.line?.line;
    return this.take(result);
  }

  /** Whether the step printed a line. */
  private take({ text, output = '', showings, refused, stranded }: StepResult): boolean {
    const stuck = refused ?? stranded;
    if (stuck) throw stuck;
    const line = showings.at(-1);
    if (!line) return false;
    [this.line, this.printer] = [line, text];
    const visit = `${text}\n${output.replace(TIMES, '')}`;
    this.visits.set(visit, (this.visits.get(visit) ?? 0) + 1);
    if (this.visits.get(visit) === LOOP) {
      throw new Stuck(
        'loop',
        `\`${text}\` printed "${line.text}" ${LOOP} times, though the stand-in did it each time.`,
      );
    }
    // Of alternatives, and of the items of a list, one is enough.
    this.pending = this.standIn.asksOf(line, this.programs).filter((ask, index) => index === 0 || !ask.lead);
    if (this.pending.length > 0) return true;
    throw new Stuck(
      'dead-end',
      `"${line.text}" names nothing to run, write or read. Start it with a command or a file, or add an analyze.expect rule.`,
    );
  }

  private assertStepLeft(): void {
    const { standIn, limit, line } = this;
    if (standIn.steps.length < limit) return;
    if (standIn.steps.filter((step) => step.line === line?.text).length >= LOOP)
      throw new Stuck('loop', `After ${limit} steps, "${line?.text}" still comes back.`);
    throw new Stuck(
      'step-limit',
      `There is still a line after ${limit} steps. Raise rehearse.steps if the flow is that long.`,
    );
  }
}

/** Follows the lines from a step that is already taken, to the end or to a failure. */
export async function follow(standIn: StandIn, first: StepResult, limit: number): Promise<void> {
  const follower = new Follower(standIn, standIn.programsAfter(first.text), limit);
  const stuck = await stuckOn(() => follower.from(first));
  if (stuck) standIn.fail(stuck, follower.line);
}

/** Runs a first command, and follows the lines from there. */
export async function followFrom(standIn: StandIn, command: string, limit: number): Promise<void> {
  const first = await standIn.run(command);
  standIn.note(first);
  await follow(standIn, first, limit);
  if (first.showings.length === 0 && standIn.failures.length === 0) {
    const message = `\`${command}\` printed no line, so nothing was rehearsed. Start from a state with work to do.`;
    standIn.fail(new Stuck('dead-end', message));
  }
}

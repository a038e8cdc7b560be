import { withoutFormat } from '../calls/format-flags.ts';
import type { Invocation } from '../calls/invocation.ts';
import type { Missing } from '../calls/match.ts';
import { speaks } from '../calls/nature.ts';
import type { Step } from '../digest/digest.ts';
import { effectOfStep, partsOf } from '../digest/step.ts';
import type { Ask, FlagAsk, RunAsk } from '../lines/asks.ts';
import { type Operation, operationsOf, shortfall } from './operations.ts';
import type { PlacedShowing } from './placed.ts';
import { isAgentsOwn, refusalIn } from './refusal.ts';

export interface Bounds {
  opens: number;
  /** The first step past the reply in which the source prints a line again. */
  closes: number | undefined;
  /** Commands after which the window closes. */
  limit: number;
  /** Set for a line that comes with a prompt: a prompt before any act of the model is that one, and closes nothing. */
  acts?: number;
}

/** A run of a lead ask's verb. It did the ask when nothing is missing. */
interface Attempt {
  step: Step;
  part: number;
  ask: RunAsk | FlagAsk;
  missing: Missing[];
  refusal: string | undefined;
  /** It was refused over a word that the agent added. */
  agentsOwn: boolean;
}

/** What the agent did in a window. */
export interface Course {
  closedBy: 'done' | 'line' | 'prompt' | 'limit' | 'end';
  /** The first step that is past the window. */
  end: number;
  /** The step that did the lead ask, else the first command. */
  following?: { step: Step; part: number; commandsBefore: number };
  /** The other verb of the program that ran before the ask was done. */
  detour?: { step: Step; source: string };
  worked: boolean;
  /** How many times the model answered in it. */
  replies: number;
  /** Those up to the one that did the ask, and then any later run as told. */
  attempts: Attempt[];
  done: Set<Ask>;
}

type Watched = Pick<PlacedShowing, 'asks' | 'dirs' | 'program' | 'possible' | 'text'>;

/** One call can chain hundreds of tries. */
const ATTEMPTS_IN_A_CALL = 10;

/** Hands over each step of a window, and tells what closed it. */
export function overWindow(steps: Step[], bounds: Bounds, take: (step: Step, at: number) => void): Course['closedBy'] {
  for (let at = bounds.opens, commands = 0; commands < bounds.limit; at++) {
    const step = steps[at];
    if (at === bounds.closes) return 'line';
    if (!step) return 'end';
    if (step.tool === 'prompt' && step.acts !== bounds.acts) return 'prompt';
    take(step, at);
    if (effectOfStep(step) === 'work') commands++;
  }
  return 'limit';
}

/** Walks a line's window. Once the lead is done it looks on as far as it would have, for the other asks and for retries. */
export function walkWindow(steps: Step[], watched: Watched, bounds: Bounds): Course {
  const walk = new Walk(watched, bounds.opens);
  return walk.close(overWindow(steps, bounds, (step, at) => walk.take(step, at)));
}

class Walk {
  private commands = 0;
  private readonly course: Course;
  /** No look-around can do any of its asks, so none needs to be parsed. */
  private readonly asksForWork: boolean;
  private reply: number | undefined;
  /** By program, the first other verb that ran. */
  private readonly detours = new Map<string, Course['detour']>();

  constructor(
    private readonly watched: Watched,
    opens: number,
  ) {
    this.asksForWork = watched.asks.every(
      (ask) =>
        ask.kind === 'run' &&
        ask.invocation.effect === 'work' &&
        speaks(ask.invocation) &&
        ask.invocation.program !== 'git',
    );
    this.course = { closedBy: 'end', end: opens, worked: false, replies: 0, attempts: [], done: new Set() };
  }

  private get isOpen(): boolean {
    return this.course.closedBy !== 'done';
  }

  close(reason: Course['closedBy']): Course {
    if (this.isOpen) this.course.closedBy = reason;
    return this.course;
  }

  take(step: Step, at: number): void {
    const { course, isOpen } = this;
    const effect = effectOfStep(step);
    let index = 0;
    for (const operation of effect === 'look' && this.asksForWork ? [] : operationsOf(step)) {
      const { part } = operation;
      const ranLeadVerb = this.compare(step, index++, operation);
      if (part?.effect === 'work' && !ranLeadVerb && !this.detours.has(part.program))
        this.detours.set(part.program, { step, source: part.source });
    }
    if (isOpen) {
      course.end = at + 1;
      if (step.reply !== this.reply && step.tool !== 'prompt') course.replies++;
      this.reply = step.reply;
      course.worked ||= effect !== 'look';
      if (effect === 'work' && !course.following) {
        const part = partsOf(step).findLastIndex((each) => each.effect === 'work');
        course.following = { step, part, commandsBefore: this.commands };
      }
    }
    if (effect === 'work') this.commands++;
  }

  /** Sets an operation against each ask, and tells whether it was a try at a lead. */
  private compare(step: Step, index: number, operation: Operation): boolean {
    const { course, watched } = this;
    const { part } = operation;
    const fits = bestFits(watched, operation);
    if (fits.length === 0) return false;
    for (const { ask, missing } of fits) {
      const did = missing.length === 0;
      if (did) course.done.add(ask);
      if (!ask.lead) continue;
      const hasRoom = did || course.attempts.at(-ATTEMPTS_IN_A_CALL)?.step !== step;
      if ((ask.kind === 'run' || ask.kind === 'flag') && part && (this.isOpen || did) && hasRoom)
        course.attempts.push({ step, part: index, ask, missing, ...refused(step, part, ask) });
      if (!this.isOpen || !did) continue;
      course.closedBy = 'done';
      course.following = { step, part: index, commandsBefore: this.commands };
      course.detour = this.detours.get(ask.kind === 'run' ? (part?.program ?? '') : watched.program);
    }
    return fits.some(({ ask }) => ask.lead);
  }
}

/** The asks that an operation is a try at. Of a menu's items, `run view 4 --log` does the one with `--log`, and not `run view`. */
function bestFits(watched: Watched, operation: Operation): { ask: Ask; missing: Missing[] }[] {
  const fits: { ask: Ask; missing: Missing[] }[] = [];
  for (const ask of watched.asks) {
    const missing = shortfall(ask, watched, operation);
    if (missing) fits.push({ ask, missing });
  }
  if (fits.length < 2) return fits;
  const detail = (ask: Ask) => (ask.kind === 'run' && ask.lead ? withoutFormat(ask.invocation).args.length : undefined);
  const most = Math.max(...fits.map(({ ask, missing }) => (missing.length === 0 ? (detail(ask) ?? 0) : 0)));
  return fits.filter(({ ask, missing }) => missing.length > 0 || (detail(ask) ?? most) >= most);
}

function refused(step: Step, part: Invocation, ask: RunAsk | FlagAsk): Pick<Attempt, 'refusal' | 'agentsOwn'> {
  const refusal = refusalIn(step, part);
  if (refusal === undefined) return { refusal, agentsOwn: false };
  const agentsOwn = ask.kind === 'run' ? isAgentsOwn(refusal, ask.invocation, part) : !refusal.includes(ask.flag);
  return { refusal, agentsOwn };
}

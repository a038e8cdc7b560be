import type { Missing } from '../commands/match.ts';
import type { Step } from '../digest/digest.ts';
import { effectOfStep, partsOf } from '../digest/step.ts';
import type { Ask, RunAsk } from '../lines/asks.ts';
import { deedsOf, shortfall } from './deeds.ts';
import type { PlacedShowing } from './placed.ts';
import { isAgentsOwn, refusalOf } from './refusal.ts';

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
export interface Attempt {
  step: Step;
  part: number;
  ask: RunAsk;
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
  following?: { step: Step; commandsBefore: number };
  /** The other verb of the program that ran before the ask was done. */
  detour?: { step: Step; source: string };
  worked: boolean;
  /** Those up to the one that did the ask, and then any later run as told. */
  attempts: Attempt[];
  done: Set<Ask>;
}

type Watched = Pick<PlacedShowing, 'asks' | 'dirs' | 'program'>;

/** Walks a window. Once the lead is done it looks on as far as it would have, for the other asks and for retries. */
export function walkWindow(steps: Step[], { asks, dirs, program }: Watched, bounds: Bounds): Course {
  const course: Course = { closedBy: 'end', end: bounds.opens, worked: false, attempts: [], done: new Set() };
  const detours = new Map<string, Course['detour']>();
  const close = (reason: Course['closedBy']) => {
    if (course.closedBy !== 'done') course.closedBy = reason;
    return course;
  };
  const aboutFiles = asks.some((ask) => ask.kind !== 'run' || ask.invocation.program === 'cat');
  let commands = 0;

  for (let at = bounds.opens; ; at++) {
    const step = steps[at];
    if (step?.tool === 'prompt' && step.acts !== bounds.acts && at !== bounds.closes) return close('prompt');
    if (at === bounds.closes) return close('line');
    if (!step) return close('end');
    const wasOpen = course.closedBy !== 'done';
    const effect = effectOfStep(step);

    const deeds = aboutFiles || step.tool === 'shell' || step.tool === 'mcp' ? deedsOf(step) : [];
    for (const [index, deed] of deeds.entries()) {
      const { part } = deed;
      let ranLeadVerb = false;
      for (const ask of asks) {
        const missing = shortfall(ask, dirs, deed);
        if (!missing) continue;
        if (missing.length === 0) course.done.add(ask);
        if (!ask.lead) continue;
        const isOpen = course.closedBy !== 'done';
        if (ask.kind === 'run' && part && (isOpen || missing.length === 0)) {
          const outcome = {
            status: step.status,
            exit: step.exit,
            // What a look-around shows is no complaint, unless it failed.
            complaints: effect === 'work' || step.status === 'failed' ? (step.complaints ?? []) : [],
            alone: partsOf(step).length === 1,
          };
          const refusal = refusalOf(part, outcome);
          const agentsOwn = refusal !== undefined && isAgentsOwn(refusal, ask.invocation, part);
          course.attempts.push({ step, part: index, ask, missing, refusal, agentsOwn });
        }
        ranLeadVerb = true;
        if (isOpen && missing.length === 0) {
          course.closedBy = 'done';
          course.following = { step, commandsBefore: commands };
          course.detour = detours.get(ask.kind === 'run' ? (part?.program ?? '') : program);
        }
      }
      if (part?.effect === 'work' && !ranLeadVerb && !detours.has(part.program))
        detours.set(part.program, { step, source: part.source });
    }

    if (wasOpen) {
      course.end = at + 1;
      course.worked ||= effect !== 'look';
      if (effect === 'work') course.following ??= { step, commandsBefore: commands };
    }
    if (effect === 'work' && ++commands === bounds.limit) return close('limit');
  }
}

import { firstWhere } from '../../lib/text/lists.ts';
import type { Step } from '../digest/digest.ts';
import type { Showing } from '../showing.ts';
import { isJudged } from '../verdicts.ts';
import { nextReply, type PlacedShowing } from './placed.ts';
import type { StepIndex } from './step-index.ts';
import { rule } from './verdict.ts';
import { type Bounds, type Course, walkWindow } from './window.ts';

/** Moments tried for each line in a timeline, spread evenly over it. The cap keeps the work linear. */
const SAMPLE = 20;

/** The moments at which the line's source could have spoken. A Stop hook has none: without it, the agent stops. */
function likeMoments({ channel, source, program }: PlacedShowing, stepIndex: StepIndex): number[] {
  if (channel === 'verb') return stepIndex.ofProgram(program);
  if (/tool/i.test(source)) return stepIndex.commands;
  return /stop/i.test(source) ? [] : stepIndex.prompts;
}

/**
 * Judges a line's ask in windows that the line did not open, by the same rules as in those that it did.
 * `own` are the line's own windows in this timeline, in order.
 */
export function likeWindows(
  steps: Step[],
  stepIndex: StepIndex,
  own: { placed: PlacedShowing; course: Course }[],
  boundsAt: (placed: PlacedShowing, opens: number) => Bounds,
): Showing['likeWindows'] {
  const [first] = own;
  const moments = first ? likeMoments(first.placed, stepIndex) : [];
  const count = Math.min(SAMPLE, moments.length);
  const windows = { followed: [] as number[], not: [] as number[] };
  let lastOpened = -1;
  for (let pick = 0; first && pick < count; pick++) {
    const moment = moments[Math.floor(((pick + 0.5) * moments.length) / count)] ?? 0;
    const opens = nextReply(steps, moment + 1);
    const before = own[firstWhere(own, ({ placed }) => placed.opens > opens) - 1];
    const inEffect = before && (opens < before.course.end || opens === before.placed.opens);
    if (inEffect || opens === lastOpened) continue;
    lastOpened = opens;
    const { placed } = before ?? first;
    const { verdict } = rule(walkWindow(steps, placed, boundsAt(placed, opens)), undefined, '', 0);
    if (isJudged(verdict)) windows[verdict === 'followed' ? 'followed' : 'not'].push(steps[moment]?.row ?? 0);
  }
  return windows.followed.length + windows.not.length > 0 ? windows : undefined;
}

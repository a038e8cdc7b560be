import { firstWhere } from '../../text/lists.ts';
import type { Showing } from '../analysis.ts';
import { isJudged } from '../verdicts.ts';
import type { Census } from './census.ts';
import { nextReply, type Shown } from './shown.ts';
import type { Step } from './step.ts';
import { rule } from './verdict.ts';
import { type Bounds, type Course, walkWindow } from './window.ts';

/** Moments tried for each line in a timeline, spread evenly over it. The cap keeps the work linear. */
const SAMPLE = 20;

/** The moments at which the line's source could have spoken. A Stop hook has none: without it, the agent stops. */
function likeMoments({ channel, source, program }: Shown, census: Census): number[] {
  if (channel === 'verb') return census.ofProgram(program);
  if (/tool/i.test(source)) return census.commands;
  return /stop/i.test(source) ? [] : census.prompts;
}

/**
 * Judges a line's ask in windows that the line did not open, by the same rules as in those that it did.
 * `own` are the line's own windows in this timeline, in order.
 */
export function likeWindows(
  steps: Step[],
  census: Census,
  own: { shown: Shown; course: Course }[],
  boundsAt: (shown: Shown, opens: number) => Bounds,
): Showing['likeWindows'] {
  const [first] = own;
  const moments = first ? likeMoments(first.shown, census) : [];
  const count = Math.min(SAMPLE, moments.length);
  const found = { followed: [] as number[], not: [] as number[] };
  let lastOpened = -1;
  for (let pick = 0; first && pick < count; pick++) {
    const moment = moments[Math.floor(((pick + 0.5) * moments.length) / count)] ?? 0;
    const opens = nextReply(steps, moment + 1);
    const before = own[firstWhere(own, ({ shown }) => shown.opens > opens) - 1];
    const inEffect = before && (opens < before.course.end || opens === before.shown.opens);
    if (inEffect || opens === lastOpened) continue;
    lastOpened = opens;
    const { shown } = before ?? first;
    const { verdict } = rule(walkWindow(steps, shown, boundsAt(shown, opens)), undefined, '', 0);
    if (isJudged(verdict)) found[verdict === 'followed' ? 'followed' : 'not'].push(steps[moment]?.row ?? 0);
  }
  return found.followed.length + found.not.length > 0 ? found : undefined;
}

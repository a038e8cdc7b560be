import { groupBy } from '../../lib/text/lists.ts';
import { rounded, sum } from '../statistics/numbers.ts';
import { CIRCUMSTANCES, type Shift } from './comparison.ts';
import type { Sample } from './sample.ts';

/** The mix has changed once this share of the showings would have to move to make it the same again. */
const MIN_MOVED = 0.2;
const MAX_NAMED = 3;

/** Whether two lists hold their names in other shares. An empty one tells nothing. */
export function hasMixChanged(before: string[], after: string[]): boolean {
  const [old, fresh] = [groupBy(before, String), groupBy(after, String)];
  const kept = [...old].map(([name, { length }]) =>
    Math.min(length / before.length, (fresh.get(name)?.length ?? 0) / after.length),
  );
  return before.length > 0 && after.length > 0 && rounded(1 - sum(kept)) >= MIN_MOVED;
}

function shiftsOf(kind: Shift['kind'], before: Sample, after: Sample): Shift[] {
  const namesIn = ({ observed }: Sample) => observed.map((each) => each[kind]);
  if (!hasMixChanged(namesIn(before), namesIn(after))) return [];
  const [old, fresh] = [groupBy(before.observed, (each) => each[kind]), groupBy(after.observed, (each) => each[kind])];
  const shifts = [...new Set([...old.keys(), ...fresh.keys()])].map((key): Shift => {
    const [was = [], is = []] = [old.get(key), fresh.get(key)];
    const example = is[0] ?? was[0];
    return {
      kind,
      name: kind === 'line' ? `${example?.source}: ${example?.showing.text}` : key,
      before: rounded(was.length / before.observed.length),
      after: rounded(is.length / after.observed.length),
    };
  });
  const size = (shift: Shift) => Math.abs(shift.after - shift.before);
  return shifts
    .filter((shift) => size(shift) > 0)
    .sort((a, b) => size(b) - size(a))
    .slice(0, MAX_NAMED);
}

/** The projects, models and lines whose share of the showings changed most. */
export function mixBetween(before: Sample, after: Sample): Shift[] {
  return [...CIRCUMSTANCES, 'line' as const].flatMap((kind) => shiftsOf(kind, before, after));
}

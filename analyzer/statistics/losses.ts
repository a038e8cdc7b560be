// A try that is lost and made again is a second chance. Where one side had more of those, they can make its whole lead.
import { type Method, type Observation, pairedDifference } from './paired.ts';

export interface Side {
  runs: Observation[];
  /** The task of each lost try. */
  lost: string[];
}

const areEqual = (one: string[], other: string[]) => one.toSorted().join('\n') === other.toSorted().join('\n');

function signOf(before: Observation[], after: Observation[], method: Method): number {
  const interval = pairedDifference(before, after, method)?.interval;
  return interval && (interval.low > 0 || interval.high < 0) ? Math.sign(interval.low) : 0;
}

/** Whether a clear difference goes when unequal losses count as runs: all with the lowest score, or all with the highest. */
export function lossesCouldExplain(before: Side, after: Side, method: Method): boolean {
  const sign = signOf(before.runs, after.runs, method);
  if (sign === 0 || areEqual(before.lost, after.lost)) return false;
  const all = [...before.runs, ...after.runs];
  const scoresOf = (task: string) => {
    const own = all.filter((run) => run.task === task);
    return method.share ? [0, 1] : (own.length > 0 ? own : all).map(({ value }) => value);
  };
  return [Math.min, Math.max].some((extreme) => {
    const filled = ({ runs, lost }: Side) => [
      ...runs,
      ...lost.map((task) => ({ task, value: extreme(...scoresOf(task)) })),
    ];
    return signOf(filled(before), filled(after), method) !== sign;
  });
}

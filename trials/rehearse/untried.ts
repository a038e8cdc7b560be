import type { RehearsedStep } from './stand-in.ts';

/** How many of the lines that were printed had none of their commands run, and how many only some. */
export function untriedIn(steps: RehearsedStep[]): { untried: number; partlyTried: number } {
  const tries = steps.flatMap(({ tried = [] }) => tried);
  const followed = new Set(steps.map(({ follows }) => follows));
  const ids = [...new Set(steps.flatMap(({ lines }) => lines.map(({ id }) => id)))].filter((id) => !followed.has(id));
  const wasRun = ids.map((id) => tries.filter(({ line }) => line === id).map(({ result }) => result !== 'not tried'));
  return {
    untried: wasRun.filter((each) => !each.includes(true)).length,
    partlyTried: wasRun.filter((each) => each.includes(true) && each.includes(false)).length,
  };
}

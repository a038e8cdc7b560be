import { append } from '../lists.ts';
import { effectOfStep, partsOf, type Step } from './step.ts';

/** Which steps ran what, from one pass over a timeline. The numbers are indexes of steps. */
export interface Census {
  /** A step is listed once for each of its parts that is that source. */
  bySource: Map<string, number[]>;
  byProgram: Map<string, number[]>;
  commands: number[];
  prompts: number[];
}

export function censusOf(steps: Step[]): Census {
  const census: Census = { bySource: new Map(), byProgram: new Map(), commands: [], prompts: [] };
  for (const [index, step] of steps.entries()) {
    if (step.tool === 'prompt') census.prompts.push(index);
    if (step.status === 'denied' || step.status === 'declined') continue;
    if (effectOfStep(step) === 'work') census.commands.push(index);
    for (const { source, program, voice, effect } of partsOf(step)) {
      if (voice !== 'own' && voice !== 'mixed') continue;
      append(census.bySource, source, index);
      if (effect === 'work' && census.byProgram.get(program)?.at(-1) !== index)
        append(census.byProgram, program, index);
    }
  }
  return census;
}

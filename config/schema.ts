import { z } from 'zod';
import { analyzerKeys } from './analyze.ts';
import { checkFlow, flowKeys } from './flow.ts';
import { hookKeys } from './hooks.ts';
import { rehearseKeys } from './rehearse.ts';
import { trialKeys } from './trial.ts';

export const configSchema = z
  .strictObject({ ...flowKeys, ...hookKeys, ...rehearseKeys, ...trialKeys, ...analyzerKeys })
  .superRefine(checkFlow, { when: ({ issues }) => issues.length === 0 });

export type Config = z.infer<typeof configSchema>;

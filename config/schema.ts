import { z } from 'zod';
import { analyzerKeys } from './analyze.ts';

export const configSchema = z.strictObject({ ...analyzerKeys });

export type Config = z.infer<typeof configSchema>;

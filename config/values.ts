import { z } from 'zod';
import { DURATION } from './duration.ts';

export const text = z.string().min(1);

export const duration = z
  .string({ error: 'needs a unit, as in 30s, 10m, 3h or 2d' })
  .regex(DURATION, 'is not a duration such as 30s, 10m, 3h or 2d');

export const regex = text.refine((source) => {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}, 'is not a valid regular expression');

export const oneOrMore = z.union([text, z.array(text).min(1)], { error: 'needs a path or a list of paths' });

/** A part that is off until its key is present: `true` takes the defaults, and a map tunes them. */
export const part = <Shape extends z.ZodRawShape>(description: string, shape: Shape) =>
  z
    .union([z.boolean(), z.strictObject(shape)], { error: 'needs true, false or a map of settings' })
    .optional()
    .describe(description);

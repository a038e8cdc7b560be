import type { JsonObject } from '../../lib/files/json.ts';
import { sumOf } from '../fields.ts';
import type { Tokens } from '../timeline.ts';

/** The `tokens` of a message. Its input holds the cached part, and thoughts are paid for as output. */
export const tokensOf = ({ input, output, thoughts }: JsonObject): Tokens => ({
  input: sumOf(input),
  output: sumOf(output, thoughts),
});

/** The `stats` that end a stream. Thoughts are in the total alone. */
export const totalOf = ({ input_tokens: input, output_tokens: output, total_tokens: total }: JsonObject): Tokens => ({
  input: sumOf(input),
  output: Math.max(sumOf(output), sumOf(total) - sumOf(input)),
});

import type { JsonObject } from '../../lib/files/json.ts';
import { sumOf } from '../fields.ts';
import type { Tokens } from '../timeline.ts';

/** The `tokens` of a message. Its input holds the cached part, and thoughts are paid for as output. */
export const tokensOf = ({ input, output, thoughts }: JsonObject): Tokens => ({
  input: sumOf(input),
  output: sumOf(output, thoughts),
});

import { object, sumOf } from '../fields.ts';
import type { Tokens } from '../timeline.ts';
import type { View } from '../view.ts';

/** The API counts the input that it read from its cache, and wrote to it, apart from the rest. */
export const tokensOf = (usage: View): Tokens => ({
  input: sumOf(
    usage.get('input_tokens'),
    usage.get('cache_creation_input_tokens'),
    usage.get('cache_read_input_tokens'),
  ),
  output: sumOf(usage.get('output_tokens')),
});

/** The running total in a stream's `result` row. Unlike its `usage`, it takes in the subagents. */
export function totalOf(modelUsage: View): Tokens | undefined {
  const models = Object.values(modelUsage.whole()).map(object);
  if (models.length === 0) return undefined;
  const inputs = models.flatMap((used) => [used.inputTokens, used.cacheCreationInputTokens, used.cacheReadInputTokens]);
  return { input: sumOf(...inputs), output: sumOf(...models.map((used) => used.outputTokens)) };
}

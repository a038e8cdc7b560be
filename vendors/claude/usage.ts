import { object, sumOf } from '../fields.ts';
import type { Tokens } from '../timeline.ts';
import type { View } from '../view.ts';

/** The API counts the input that it read from its cache, and wrote to it, apart from the rest. */
const ownTokens = (usage: View): Tokens => ({
  input: sumOf(
    usage.get('input_tokens'),
    usage.get('cache_creation_input_tokens'),
    usage.get('cache_read_input_tokens'),
  ),
  output: sumOf(usage.get('output_tokens')),
});

/** Parts of a reply that are billed, but are left out of its own counts. */
const BILLED_APART = new Set<unknown>(['advisor_message', 'compaction']);

export function tokensOf(usage: View): Tokens {
  const tokens = ownTokens(usage);
  const iterations = usage.objects('iterations');
  for (const part of iterations.filter((each) => BILLED_APART.has(each.get('type'))).map(ownTokens)) {
    tokens.input += part.input;
    tokens.output += part.output;
  }
  return tokens;
}

/** The input of a reply's first request, which unlike its whole input does not grow from row to row. */
export const openingOf = (usage: View): number => ownTokens(usage.objects('iterations')[0] ?? usage).input;

/** The running total in a stream's `result` row. Unlike its `usage`, it takes in the subagents. */
export function totalOf(modelUsage: View): Tokens | undefined {
  const models = Object.values(modelUsage.whole()).map(object);
  if (models.length === 0) return undefined;
  const inputs = models.flatMap((used) => [used.inputTokens, used.cacheCreationInputTokens, used.cacheReadInputTokens]);
  return { input: sumOf(...inputs), output: sumOf(...models.map((used) => used.outputTokens)) };
}

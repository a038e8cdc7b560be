// Secretlint's recommended rules know the tokens of many providers. They are a bundle of their own, loaded on first use.
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

interface Scanner {
  meta: { type: string };
  create(context: object, options: object): { file?(source: { content: string }): void };
}

let found = false;
// Secretlint's own runner is asynchronous and reads files. A rule needs only these two of it.
const context = { createTranslator: () => () => '', report: () => (found = true) };
const scanners = (rules as Scanner[])
  .filter(({ meta }) => meta.type === 'scanner')
  .map((rule) => rule.create(context, {}));

export function isProvidersToken(word: string): boolean {
  found = false;
  for (const scanner of scanners) scanner.file?.({ content: word });
  return found;
}

import { attempt, readLines } from '../hooks/state/store.ts';
import type { Payload, Question } from './host.ts';
import type { Tokens } from './timeline.ts';

// A payload is untrusted, so each field is taken only if it has the expected type.
export const fields = (value: unknown): Payload => (typeof value === 'object' && value ? (value as Payload) : {});
export const string = (value: unknown): string => (typeof value === 'string' ? value : '');
export const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const count = (value: unknown): number => (typeof value === 'number' ? value : 0);
export const json = (text: string): Payload => fields(attempt(() => JSON.parse(text)));

/** The text of a string, or of a list of content blocks. */
export const textIn = (value: unknown): string =>
  string(value) ||
  list(value)
    .map((block) => string(fields(block).text))
    .join('\n');

/** All three hosts put questions as a list of `question` and `header`. Each has its own place for the answers. */
export const questionsIn = (input: Payload, answerTo: (question: Payload, index: number) => string): Question[] =>
  list(input.questions)
    .map(fields)
    .map((each, index) => ({
      text: string(each.question),
      label: string(each.header),
      answer: answerTo(each, index) || undefined,
    }));

/** Sums a transcript's usage. A message is written on several rows, and only its last one counts. */
export function sumTokens(
  file: string,
  usageOf: (row: Payload) => [id: string, Tokens] | undefined,
): Tokens | undefined {
  const messages = new Map<string, Tokens>();
  for (const [index, line] of readLines(file).entries()) {
    const usage = usageOf(json(line));
    if (usage) messages.set(usage[0] || `row ${index}`, usage[1]);
  }
  if (messages.size === 0) return undefined;
  return [...messages.values()].reduce((a, b) => ({ input: a.input + b.input, output: a.output + b.output }));
}

// What the hosts' hook adapters share.
import { readIfPresent } from '../lib/files/if-present.ts';
import { parseJson } from '../lib/files/json.ts';
import { tailOf } from '../lib/files/tail.ts';
import { hash } from '../lib/text/hash.ts';
import { object, objects, string } from './fields.ts';
import type { Payload, Question } from './host.ts';
import type { Tokens } from './timeline.ts';

export const objectIn = (json: string): Payload => object(parseJson(json));

export const rowsOf = (file: string): string[] => readIfPresent(file)?.split('\n') ?? [];

const RECENT_BYTES = 128 * 1024;

/** The last rows of a transcript, of which the first may be torn. There are none before the host has written it. */
export function recentRows({ transcript_path: file }: Payload): string[] {
  try {
    return tailOf(string(file), RECENT_BYTES).toString().split('\n');
  } catch {
    return [];
  }
}

/** For a host that gives a call no id: both of a call's events carry the same input. */
export const idOf = (name: string, input: Payload): string => hash(name + JSON.stringify(input)).toString(36);

/** The hosts put questions alike. Each has its own place for the answers. */
export const questionsIn = (
  input: Payload,
  answerTo: (question: Payload, index: number) => Pick<Question, 'answer' | 'note'>,
): Question[] =>
  objects(input.questions).map((each, index) => ({
    text: string(each.question) || string(each.title),
    label: string(each.header),
    ...answerTo(each, index),
  }));

/** Sums a transcript's usage. A message is written on several rows, and only its last one counts. */
export function sumTokens(
  file: string,
  usageOf: (row: Payload) => [id: string, Tokens] | undefined,
): Tokens | undefined {
  const messages = new Map<string, Tokens>();
  for (const [index, row] of rowsOf(file).entries()) {
    const usage = usageOf(objectIn(row));
    if (usage) messages.set(usage[0] || `row ${index}`, usage[1]);
  }
  if (messages.size === 0) return undefined;
  return [...messages.values()].reduce((a, b) => ({ input: a.input + b.input, output: a.output + b.output }));
}

import { z } from 'zod';
import { duration, oneOrMore, regex, text } from './values.ts';

const file = oneOrMore.describe('Files, folders or globs. {name} is the subject.');

const tests = {
  exists: oneOrMore.describe('The file exists, or the folder or glob holds a file. Of a list, each one.'),
  contains: z
    .strictObject({
      file,
      text: z.coerce.string().min(1).optional().describe('Text to find as it is.'),
      pattern: regex.optional().describe('A regular expression to find. ^ and $ match at each line.'),
    })
    .refine((given) => (given.text === undefined) !== (given.pattern === undefined), 'needs either text or pattern')
    .describe('One of the files holds a text.'),
  rows: z
    .strictObject({
      file,
      section: text.optional().describe('The heading above the table. The default is the whole file.'),
      min: z.int().min(1).optional().describe('The rows needed. The default is 1.'),
    })
    .describe('A Markdown table has enough filled rows.'),
  newer: z
    .strictObject({ file, than: oneOrMore.describe('What it is made from.') })
    .describe('The newest of `file` is no older than the newest of `than`.'),
  ran: z
    .union([
      text,
      z.strictObject({
        verb: text.describe('A key of `verbs`.'),
        since: oneOrMore.optional().describe('The files that it must have run after. The default is the subject.'),
        skipIgnored: z.boolean().optional().describe('Leaves out the files that git ignores.'),
      }),
    ])
    .describe('A verb last succeeded, after the files last changed.'),
  git: z.enum(['resolved', 'branched', 'committed', 'pushed']).describe('The repository is in this state.'),
  passes: z
    .union([
      text,
      z.strictObject({
        run: text.describe('A shell command.'),
        timeout: duration.optional().describe('After this it counts as failed. The default is 10s.'),
      }),
    ])
    .describe('A quick shell command exits with 0.'),
};

export type Tests = { [Kind in keyof typeof tests]: z.infer<(typeof tests)[Kind]> } & {
  all: Condition[];
  any: Condition[];
  not: Condition;
};

/** Exactly one test, and optionally the words to use while it is the one that is unmet. */
export interface Condition extends Partial<Tests> {
  next?: string;
  why?: string;
}

const KINDS = [...Object.keys(tests), 'all', 'any', 'not'];

export const condition: z.ZodType<Condition> = z.lazy(() => conditionShape);

const conditionShape = z
  .strictObject({
    ...tests,
    all: z.array(condition).min(1).describe('Every one of these holds.'),
    any: z.array(condition).min(1).describe('At least one of these holds.'),
    not: condition.describe('This does not hold.'),
    next: text.describe("Replaces the stage's next while this is the first unmet condition."),
    why: text.describe("Replaces the stage's why while this is the first unmet condition."),
  })
  .partial()
  .refine((given) => KINDS.filter((kind) => kind in given).length === 1, {
    error: `needs exactly one of ${KINDS.join(', ')}. Put several under "all"`,
    when: ({ issues }) => issues.length === 0,
  });

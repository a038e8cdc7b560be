import { z } from 'zod';
import { duration, text } from './values.ts';

/** Names become folders. A leading digit would also let a variant overtake the control, as a key of a map. */
const NAME = /^[a-z][\w.-]{0,59}$/i;
const NAME_FIX = 'names a folder, so start it with a letter and use up to 60 letters, digits, "-", "_" and "."';

const TOKENS = /^(\d+(?:\.\d+)?)([km]?)$/i;
const FACTORS: Record<string, number> = { '': 1, k: 1e3, m: 1e6 };
export const TOKENS_FIX = 'a number of tokens, such as 500000, 500k or 2M';

/** Undefined for what is no amount of tokens. */
export function tokenCount(amount: string | number): number | undefined {
  const [, digits, unit = ''] = TOKENS.exec(String(amount)) ?? [];
  return Math.round(Number(digits) * (FACTORS[unit.toLowerCase()] ?? 0)) || undefined;
}

export const folderName = z.string().regex(NAME, NAME_FIX);
export const shellCommand = z
  .string({ error: 'needs a shell command. Put it in quotes' })
  .min(1, 'needs a shell command');

const task = z.strictObject({
  name: folderName.describe('Names the folders of its runs.'),
  prompt: z.string().regex(/\S/, 'needs the words that the agent is given').describe('What the agent is told.'),
  setup: shellCommand.optional().describe("A shell command that prepares the copy, after the variant's setup."),
  check: shellCommand.optional().describe('A shell command that exits with 0 if the agent succeeded.'),
});

const variant = z.strictObject({
  ref: text.optional().describe('A git branch, tag or commit, in place of your files.'),
  setup: shellCommand.optional().describe('A shell command that turns the copy into this variant.'),
  env: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean()], { error: 'needs text, such as "1"' }))
    .optional()
    .describe('Environment variables for the setup, the agent and the check.'),
  model: text.optional().describe("A model in place of the trial's."),
});

function checkNames(names: string[], pathOf: (at: number) => PropertyKey[], context: z.RefinementCtx): void {
  const folded = names.map((name) => name.toLowerCase());
  for (const [at, name] of folded.entries()) {
    if (folded.indexOf(name) < at)
      context.addIssue({ code: 'custom', path: pathOf(at), message: 'is used twice. Give each its own name' });
  }
}

export function checkNamed(all: { name: string }[], context: z.RefinementCtx): void {
  const names = all.map(({ name }) => name);
  checkNames(names, (at) => [at, 'name'], context);
}

const tasks = z
  .array(task)
  .min(1, 'needs a task, such as { name: fix, prompt: Fix the build., check: npm test }')
  .superRefine(checkNamed);

const variants = z.record(z.string(), variant.nullable()).superRefine((all, context) => {
  const names = Object.keys(all);
  if (names.length < 2)
    context.addIssue({ code: 'custom', message: 'needs two or more. Add the control first, as in "plain: {}"' });
  for (const name of names.filter((each) => !NAME.test(each)))
    context.addIssue({ code: 'custom', path: [name], message: NAME_FIX });
  checkNames(names, (at) => names.slice(at, at + 1), context);
});

export const MAX_RUNS = 1000;

const trial = z.strictObject({
  agent: z
    .union([text, z.strictObject({ run: shellCommand.describe('A shell command that stands for the agent.') })], {
      error: "needs an agent's name, such as claude, or { run: <command> }",
    })
    .describe(
      "An agent's name, such as claude, or { run: <command> }, which reads $NEXTLINE_PROMPT and prints a transcript.",
    ),
  model: text.optional().describe("The agent's model. The default is the agent's own."),
  allow: z.array(text).optional().describe('The tools that the agent may use, or its sandbox mode.'),
  args: z.array(z.coerce.string()).optional().describe("Further arguments for the agent's program."),
  personal: z.boolean().optional().describe('Lets in your own hooks, plugins, servers and instructions.'),
  runs: z
    .int()
    .min(1, 'needs 1 or more')
    .max(MAX_RUNS, `can be ${MAX_RUNS} at most`)
    .optional()
    .describe('Runs for each task and variant. The default is 8.'),
  timeout: duration.optional().describe('How long the agent may take, and each setup and check. The default is 15m.'),
  budget: z
    .union([z.number(), z.string()], { error: `needs ${TOKENS_FIX}` })
    .refine(tokenCount, `needs ${TOKENS_FIX}`)
    .optional()
    .describe('No run starts once this many tokens are spent, such as 2M.'),
  measure: text
    .optional()
    .describe(
      'What decides the conclusion: success, compliance, repeats, calls, tokens or time. The default is success, or compliance where no task has a check.',
    ),
  tasks: tasks.describe('What the agent is asked under each variant.'),
  variants: variants.describe('What is compared, by name. The first is the control.'),
});

export type TrialConfig = z.infer<typeof trial>;
export type TaskConfig = z.infer<typeof task>;

export const trialKeys = { trial: trial.optional().describe('The experiment that nextline trial runs.') };

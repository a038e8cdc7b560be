import { z } from 'zod';
import { nearest } from '../lib/text/nearest.ts';
import { type Condition, condition } from './conditions.ts';
import { duration, oneOrMore, regex, text } from './values.ts';

/** Whether a condition has a line however it is unmet. An unmet `git` condition knows its own, but not one under `not`. */
function hasOwnLine({ next, git, all, any, not }: Condition, isNegated = false): boolean {
  if (next) return true;
  if (not) return hasOwnLine(not, !isNegated);
  const [eachMayDecide, allDecide] = isNegated ? [any, all] : [all, any];
  const has = (inner: Condition) => hasOwnLine(inner, isNegated);
  return eachMayDecide?.every(has) ?? allDecide?.some(has) ?? (Boolean(git) && !isNegated);
}

const stage = z
  .strictObject({
    name: text.describe('What status, the board and `warn` call it.'),
    done: condition.describe('When the stage is behind us.'),
    next: text.optional().describe('What to do until then. Start with the command or file.'),
    why: text.optional().describe('The reason. Without it, the unmet condition explains itself.'),
    waitsOn: text.optional().describe('Who must act, such as owner. It makes the stage a wait.'),
  })
  .refine((given) => given.next || given.waitsOn || hasOwnLine(given.done), {
    error: 'needs "next", the step to take, or "waitsOn", who must act',
    when: ({ issues }) => issues.length === 0,
  });

const verb = z.strictObject({
  run: text.optional().describe('A shell command for nextline run, which appends further arguments.'),
  warn: z.array(text).optional().describe('Stages to warn about while they are unmet. The verb still runs.'),
  fix: text.optional().describe('The next: line to print when the verb fails.'),
});

const value = z.strictObject({
  file: oneOrMore.describe('Files, folders or globs. {name} is the subject.'),
  pattern: regex.describe('A regular expression. Its first match or group is the value.'),
});

export type Stage = z.infer<typeof stage>;

export const flowKeys = {
  subject: text
    .refine((path) => path.includes('{name}'), 'needs {name}, as in films/{name}/page.html')
    .refine((path) => !/^\/|(?:^|\/)\.\.\//.test(path), "must be a path inside the config's folder")
    .optional()
    .describe('The path that is worked on, with {name} in it. The default is the repository.'),
  recent: duration.optional().describe('How lately a subject in progress was touched. The default is 3h.'),
  stages: z.array(stage).optional().describe('The stages in order. The first that is not done is the next step.'),
  step: z
    .strictObject({
      run: text.describe('A shell command. Its why: and next: rows are the step, and silence means none.'),
      timeout: duration.optional().describe('How long it may take. The default is 5s.'),
    })
    .optional()
    .describe('Your own code that knows the next step, in place of stages.'),
  verbs: z.record(z.string(), verb.nullable()).optional().describe('The commands that end with the next step.'),
  values: z
    .record(z.string(), value)
    .optional()
    .describe('Values read from files, which fill {slots} in next, why and fix.'),
  progress: z.boolean().optional().describe('Says the new line after a tool call that moves the step.'),
  cli: text
    .optional()
    .describe(
      'How an agent calls nextline here, such as "npx nextline". With stages or verbs, the default is nextline.',
    ),
  behind: z
    .boolean()
    .optional()
    .describe('Fetches the default branch, and says when it is ahead. The default is true.'),
};

type Flow = z.infer<z.ZodObject<typeof flowKeys>>;
type Path = (string | number)[];

function verbsNamed(given: Condition, path: Path): [string, Path][] {
  if (given.ran) return [[typeof given.ran === 'string' ? given.ran : given.ran.verb, [...path, 'ran']]];
  if (given.not) return verbsNamed(given.not, [...path, 'not']);
  const kind = given.all ? 'all' : 'any';
  return (given[kind] ?? []).flatMap((inner, index) => verbsNamed(inner, [...path, kind, index]));
}

/** The faults that no key shows alone: names that refer to nothing, or to two things. */
export function checkFlow(
  { subject, step, stages = [], verbs = {}, values = {} }: Flow,
  context: z.RefinementCtx,
): void {
  const fault = (path: Path, message: string) => context.addIssue({ code: 'custom', path, message });
  const refer = (kind: string, name: string, known: string[], path: Path) => {
    if (known.includes(name)) return;
    const likely = nearest(name, known);
    fault(path, `there is no ${kind} "${name}". ${likely ? `Did you mean "${likely}"?` : `Add it under ${kind}s.`}`);
  };
  const needSubject = (value: object | null, path: Path) => {
    if (!subject && /(?<!\$)\{name\}/.test(JSON.stringify(value)))
      fault(path, 'uses {name}, but there is no subject. Add one, such as "subject: films/{name}/page.html".');
  };
  if (step && stages.length > 0) fault(['step'], 'takes the place of "stages". Remove one of the two.');
  needSubject(step ?? null, ['step']);
  const names = stages.map(({ name }) => name);
  for (const [index, each] of stages.entries()) {
    if (names.indexOf(each.name) < index) fault(['stages', index, 'name'], `"${each.name}" is taken. Rename one.`);
    for (const [name, path] of verbsNamed(each.done, ['stages', index, 'done']))
      refer('verb', name, Object.keys(verbs), path);
    needSubject(each, ['stages', index]);
  }
  for (const [key, each] of Object.entries(verbs)) {
    for (const [index, name] of (each?.warn ?? []).entries())
      refer('stage', name, names, ['verbs', key, 'warn', index]);
    needSubject(each, ['verbs', key]);
  }
  for (const [key, each] of Object.entries(values)) {
    if (key === 'name' || !/^[a-z][\w-]*$/i.test(key))
      fault(['values', key], 'cannot name a value. Use a word of letters, digits, - and _, other than "name".');
    needSubject(each, ['values', key]);
  }
}

import { z } from 'zod';
import { duration, part, text } from './values.ts';

const globs = z.array(text);

const door = z.enum([
  'force-push',
  'default-branch',
  'admin-merge',
  'delete-repository',
  'merge',
  'credentials',
  'records',
  'infrastructure',
]);
const pullRequestCheck = z.enum(['tests', 'ci', 'threads', 'review']);

export type DoorName = z.infer<typeof door>;
export type PullRequestCheck = z.infer<typeof pullRequestCheck>;

const doorRule = z
  .strictObject({
    command: text.optional().describe('A program and the words that it must carry, such as "npm publish".'),
    path: text.optional().describe('A glob of files that may not be written.'),
    answer: z.enum(['refuse', 'ask']).optional().describe('The default is refuse.'),
    instead: text.describe('What to do in its place.'),
  })
  .refine((rule) => !rule.command !== !rule.path, 'needs either command or path');

export type DoorRule = z.infer<typeof doorRule>;

export const hookKeys = {
  board: part("Sources of gaps besides the flow's stages.", {
    items: z
      .union([text, z.strictObject({ run: text.describe('A shell command that prints the items as JSON.') })])
      .optional()
      .describe('Work items: a JSON, YAML or Markdown file, or a command.'),
    pullRequests: part('Open pull requests, read through gh.', {
      author: text.optional().describe('Whose pull requests: a login, or any. The default is @me.'),
      checks: z.array(pullRequestCheck).optional().describe('What a pull request needs. The default is all four.'),
      code: globs.optional().describe('Globs of the files that need a test. The default is common source files.'),
      tests: globs.optional().describe('Globs of the files that are tests. The default is the common names.'),
    }),
    timeout: duration.optional().describe('How long gh and the items command may each take. The default is 5s.'),
  }),
  documents: z
    .strictObject({
      charter: text.optional().describe('The file that says what the project is for.'),
      goals: text.optional().describe('The file to plan from when the board is empty.'),
      standards: text.optional().describe('The file or folder that says how work is done.'),
    })
    .optional()
    .describe('Files that the orientation and the reminder point to.'),
  orientation: part('What an agent is told when its session starts.', {
    way: text.optional().describe('The way of working, in your words. It replaces the default.'),
    sections: z
      .array(
        z.strictObject({
          file: text.describe('A Markdown file.'),
          section: text.optional().describe('A heading in it. The default is the whole file.'),
        }),
      )
      .optional()
      .describe('Parts of your files to give, most important first.'),
  }),
  prStandard: part("Holds a session's first gh pr create to the repository's template.", {
    text: text.optional().describe('The standard, in your words.'),
    template: text.optional().describe("The body's template. The default is the one that GitHub would use."),
  }),
  trace: z.boolean().optional().describe('Writes every tool call to .nextline/traces, for nextline analyze.'),
  subagents: z.boolean().optional().describe("Records each subagent's stated confidence and tokens."),
  answers: part("Records the owner's answers, and acts on them.", {
    adr: text.optional().describe('The folder of decision records. The default is the one in use, or docs/adr.'),
  }),
  questions: part('Sends back a question to the owner that names no class.', {
    classes: z
      .record(z.string().regex(/^[a-z][a-z-]*$/, 'must be a lower-case word'), text)
      .refine((classes) => Object.keys(classes).length > 0, 'needs at least one class')
      .optional()
      .describe('Each class with its meaning. They replace the built-in five.'),
  }),
  verdicts: part("Checks the form of a subagent's review, and records it.", {
    agents: z.array(text).optional().describe('The subagent types that review. The default is any named like review.'),
  }),
  doors: part('Refuses the commands that are hard to take back.', {
    off: z.array(door).optional().describe('Built-in doors to leave open.'),
    rules: z.array(doorRule).optional().describe("The project's own doors."),
  }),
  reminder: part('Holds an agent back once when new work is open.', {
    checkIn: z.boolean().optional().describe('Asks for a check-in when only waits are left. The default is true.'),
  }),
  state: z
    .strictObject({
      keep: duration.optional().describe('How long traces and records are kept. Decisions stay. The default is 30d.'),
      branch: text
        .regex(/^\w[\w./-]*$/, 'is not a plain branch name')
        .optional()
        .describe("A branch to share the records on. This publishes the owner's answers to the remote."),
      remote: text
        .regex(/^\w[\w.-]*$/, 'is not the name of a remote')
        .optional()
        .describe('The remote of that branch. The default is origin.'),
    })
    .optional()
    .describe("Where the hooks' records go, and for how long."),
};

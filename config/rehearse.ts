import { z } from 'zod';
import { checkNamed, folderName, shellCommand } from './trial.ts';
import { duration, regex, text } from './values.ts';

const fileRule = z
  .strictObject({
    path: text.describe('A glob for the file that a line asks to write.'),
    line: regex.optional().describe("A regular expression that the line's text must match too."),
    write: z.string().optional().describe("The file's new text."),
    append: text.optional().describe('Text to add at its end.'),
    copy: text.optional().describe('A file of the project to copy over it.'),
    run: text.optional().describe('A shell command that edits it. The path is in $FILE.'),
  })
  .refine(
    (rule) => [rule.write, rule.append, rule.copy, rule.run].filter((way) => way !== undefined).length === 1,
    'needs exactly one of write, append, copy and run',
  );

const scenario = z.strictObject({
  name: folderName.describe('Names the scenario and its transcript.'),
  setup: shellCommand.optional().describe('A shell command that prepares the copy. Its output is not read.'),
  commands: z
    .array(shellCommand, { error: 'needs a list of shell commands, such as [mytool init, mytool status]' })
    .min(1, 'needs a command')
    .describe('Shell commands, run in this order whatever their lines say.'),
  follow: z.boolean().optional().describe('After the last command, follow the lines to the end.'),
});

export type Scenario = z.infer<typeof scenario>;

export const rehearseKeys = {
  rehearse: z
    .strictObject({
      scenarios: z
        .array(scenario)
        .superRefine(checkNamed)
        .optional()
        .describe('What it plays when given no command, each in a fresh copy.'),
      snapshot: text.optional().describe('The snapshot file, relative to this one. The default is nextline.snap.'),
      baseline: text.optional().describe('The baseline file for the scenarios, relative to this one.'),
      env: z
        .record(z.string(), z.coerce.string())
        .optional()
        .describe('Variables for every command. $PROJECT stands for the copy.'),
      programs: z.array(text).optional().describe("Programs that a line may have run, besides the tool's own."),
      placeholders: z
        .record(z.string(), z.coerce.string())
        .optional()
        .describe('Values for placeholders by name: "s: 1.5" fills <s> and {s}.'),
      files: z.array(fileRule).optional().describe('How to write a file that a line asks for. The first fit wins.'),
      resume: text.optional().describe('The command to run after a step that printed no line.'),
      steps: z.int().min(1).optional().describe('The most steps to take. The default is 50.'),
      timeout: duration.optional().describe('How long one command may take. The default is 2m.'),
    })
    .optional()
    .describe('The settings of nextline rehearse.'),
};

import type { Command } from 'commander';
import { packageFile } from '../files/package-file.ts';
import { statusOf, statusText } from '../hooks/flow/status.ts';
import { nextStep } from '../hooks/flow/step.ts';
import { chooseSubject } from '../hooks/flow/subjects.ts';
import { openProject } from '../hooks/project.ts';
import { type RehearsalOptions, rehearsalText, rehearse } from '../hooks/rehearse/rehearse.ts';
import { run } from './agent.ts';
import type { Io } from './io.ts';
import { wholeNumber } from './options.ts';
import { say, sayJson } from './say.ts';

export function addFlowCommands(program: Command, io: Io): void {
  program
    .command('next')
    .description('print the next step and its reason')
    .argument('[name]', 'the subject (default: the one in progress)')
    .option('--json', 'print JSON')
    .action((name: string | undefined, { json }: { json?: boolean }) => {
      const step = nextStep({ cwd: io.cwd(), name, env: io.env });
      if (json) sayJson(io, step);
      else say(io, step.text);
    });

  program
    .command('status')
    .description("show every subject's stages")
    .argument('[name]', 'only this subject')
    .option('--json', 'print JSON')
    .action((name: string | undefined, { json }: { json?: boolean }) => {
      const project = openProject(io.cwd());
      const subjects = statusOf(project, name && chooseSubject(project, name, io.cwd()));
      if (json) sayJson(io, { subjects });
      else say(io, statusText(project, subjects));
    });

  program
    .command('run')
    .description('run a verb, then print the next step')
    .argument('<verb>', 'a key of verbs in nextline.yaml')
    .argument('[args...]', "the subject's name, then arguments for the verb")
    .passThroughOptions()
    .action(run);

  program
    .command('rehearse')
    .description('have a stand-in agent follow the lines in a copy of the project')
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the first command')
    .option('--out <file>', 'where to write the transcript (default: .nextline/rehearsals/last.jsonl)')
    .option('--config <file>', "use this config in place of the project's")
    .option('--steps <n>', 'the most steps to take (default: 50)', wholeNumber)
    .option('--keep', 'keep the copy')
    .option('--json', 'print JSON')
    .passThroughOptions()
    .action((command: string[], { json, ...options }: Partial<RehearsalOptions> & { json?: boolean }) => {
      const rehearsal = rehearse({
        ...options,
        command,
        cwd: io.cwd(),
        env: io.env,
        bin: packageFile('dist/nextline.cjs'),
      });
      if (json) sayJson(io, rehearsal);
      else say(io, rehearsalText(rehearsal, io.cwd()));
      io.exitCode = rehearsal.outcome === 'finished' ? 0 : 1;
    });
}

import type { Command } from 'commander';
import { statusOf, statusText } from '../hooks/flow/status.ts';
import { nextStep } from '../hooks/flow/step.ts';
import { chooseSubject } from '../hooks/flow/subjects.ts';
import { openProject } from '../hooks/project.ts';
import { run } from './agent.ts';
import type { Io } from './io.ts';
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
}

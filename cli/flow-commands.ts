import type { Command } from 'commander';
import type { AfterFlags } from './agent.ts';
import { example } from './help.ts';
import type { Io } from './io.ts';
import { say, sayJson, unmasked } from './say.ts';

export function addFlowCommands(program: Command, io: Io): void {
  program
    .command('next')
    .description('print the next step and its reason')
    .argument('[name]', 'the subject (default: the one in progress)')
    .option('--json', 'print JSON')
    .addHelpText('after', example('next demo'))
    .action(async (name: string | undefined, { json }: { json?: boolean }) => {
      const { nextStep } = await import('../hooks/flow/step.ts');
      const step = nextStep({ cwd: io.cwd(), name, env: io.env });
      if (json) sayJson(io, step, unmasked);
      else say(io, step.text, unmasked);
    });

  program
    .command('status')
    .description("show every subject's stages")
    .argument('[name]', 'only this subject')
    .option('--json', 'print JSON')
    .addHelpText('after', example('status --json'))
    .action(async (name: string | undefined, { json }: { json?: boolean }) => {
      const { findProject, openProject } = await import('../hooks/project.ts');
      const { chooseSubject } = await import('../hooks/flow/subjects.ts');
      const { statusOf, statusText } = await import('../hooks/flow/status.ts');
      const project = findProject(io.cwd()) ?? openProject(io.cwd());
      const subjects = statusOf(project, name && chooseSubject(project, name, io.cwd()));
      if (json) sayJson(io, { subjects }, unmasked);
      else say(io, statusText(project, subjects), unmasked);
    });

  program
    .command('run')
    .description('run a verb, then print the next step')
    .argument('<verb>', 'a key of verbs in nextline.yaml')
    .argument('[args...]', "the subject's name, then arguments for the verb")
    .passThroughOptions()
    .addHelpText('after', example('run dev demo --fast'))
    .action(async (verb: string, words: string[]) => (await import('./agent.ts')).run(verb, words));

  program
    .command('after')
    .description('print the next step after a verb that your own CLI ran')
    .argument('<verb>', 'the verb that has ended')
    .argument('[name]', 'the subject (default: the one in progress)')
    .option('--exit <code>', "the verb's exit code (required)")
    .option('--next <line>', "the step that your own code has worked out (default: the config's)")
    .option('--why <reason>', 'the reason for --next')
    .addHelpText('after', example("after grind --exit $? --next 'mill sift' --why 'the flour is coarse'"))
    .action(async (verb: string, name: string | undefined, flags: AfterFlags) =>
      (await import('./agent.ts')).after(verb, name, flags),
    );
}

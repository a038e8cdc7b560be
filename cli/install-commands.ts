import { Argument, type Command, Option } from 'commander';
import { HOST_NAMES, type HostName } from '../vendors/registry.ts';
import { readInput } from './descriptors.ts';
import type { Io } from './io.ts';
import { say } from './say.ts';

const hostOption = (description: string) => new Option('--host <host...>', description).choices(HOST_NAMES);

export function addInstallCommands(program: Command, io: Io): void {
  program
    .command('init')
    .description('write a starter nextline.yaml and install the hooks')
    .addOption(hostOption('the agent CLIs to install them for'))
    .addHelpText('after', '\nExample:\n  nextline init --host claude codex')
    .action(async ({ host = [] }: { host?: HostName[] }) => {
      const { init } = await import('../hooks/install/install.ts');
      say(io, init(io.cwd(), [...new Set(host)], io.env).join('\n'));
    });

  program
    .command('uninstall')
    .description('remove the hooks')
    .addOption(hostOption('only those of these agent CLIs'))
    .addHelpText('after', '\nExample:\n  nextline uninstall --host codex')
    .action(async ({ host = HOST_NAMES }: { host?: HostName[] }) => {
      const { uninstall } = await import('../hooks/install/install.ts');
      say(io, uninstall(io.cwd(), [...new Set(host)]).join('\n'));
    });

  program
    .command('doctor')
    .description('run the installed hooks and say what is wrong')
    .addOption(hostOption('only those of these agent CLIs'))
    .addHelpText('after', '\nExample:\n  nextline doctor --host claude')
    .action(async ({ host }: { host?: HostName[] }) => {
      const { diagnose, diagnosisText } = await import('../hooks/install/doctor.ts');
      const diagnoses = diagnose(io.cwd(), io.env, host);
      say(io, diagnosisText(diagnoses));
      io.exitCode = diagnoses.some(({ faults }) => faults.length > 0) ? 1 : 0;
    });

  program
    .command('hook')
    .description("answer a host's hook event on stdin (the hosts call this)")
    .addArgument(new Argument('<host>').choices(HOST_NAMES))
    .addHelpText('after', '\nExample:\n  nextline hook claude < payload.json')
    .action(async (host: HostName) => (await import('./agent.ts')).hook(host, readInput()));
}

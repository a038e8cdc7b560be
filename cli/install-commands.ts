import { Argument, type Command, Option } from 'commander';
import { readText } from '../files/encoding.ts';
import { packageFile } from '../files/package-file.ts';
import { diagnose, diagnosisText } from '../hooks/install/doctor.ts';
import { init, uninstall } from '../hooks/install/install.ts';
import { HOST_NAMES, type HostName } from '../vendors/registry.ts';
import { hook } from './agent.ts';
import type { Io } from './io.ts';
import { say } from './say.ts';

const hostOption = (description: string) => new Option('--host <host...>', description).choices(HOST_NAMES);

export function addInstallCommands(program: Command, io: Io): void {
  program
    .command('init')
    .description('write a starter nextline.yaml and install the hooks')
    .addOption(hostOption('the agent CLIs to install them for'))
    .action(({ host = [] }: { host?: HostName[] }) => {
      const starter = readText(packageFile('examples/pull-request/nextline.yaml'));
      say(io, init(io.cwd(), [...new Set(host)], starter).join('\n'));
    });

  program
    .command('uninstall')
    .description('remove the hooks')
    .addOption(hostOption('only those of these agent CLIs'))
    .action(({ host = HOST_NAMES }: { host?: HostName[] }) =>
      say(io, uninstall(io.cwd(), [...new Set(host)]).join('\n')),
    );

  program
    .command('doctor')
    .description('run the installed hooks and say what is wrong')
    .addOption(hostOption('only those of these agent CLIs'))
    .action(({ host }: { host?: HostName[] }) => {
      const diagnoses = diagnose(io.cwd(), io.env, host);
      say(io, diagnosisText(diagnoses));
      io.exitCode = diagnoses.some(({ faults }) => faults.length > 0) ? 1 : 0;
    });

  program
    .command('hook')
    .description("answer a host's hook event on stdin (the hosts call this)")
    .addArgument(new Argument('<host>').choices(HOST_NAMES))
    .action(hook);
}

import type { Command } from 'commander';
import { packageFile } from '../files/package-file.ts';
import { type RehearsalOptions, rehearsalText, rehearse } from '../trials/rehearse/rehearse.ts';
import type { Io } from './io.ts';
import { wholeNumber } from './options.ts';
import { say, sayJson } from './say.ts';

export function addRehearseCommand(program: Command, io: Io): void {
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

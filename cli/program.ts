import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { mask } from '../text/mask.ts';
import { printable } from '../text/printable.ts';
import { UserError } from '../text/user-error.ts';
import { addAnalyzerCommands } from './analyzer-commands.ts';
import type { Io } from './io.ts';

/** Runs one command line. The outcome is in `io.exitCode`: 0 fine, 1 a check failed, 2 could not run. */
export async function runCli(args: string[], io: Io): Promise<void> {
  const program = new Command('nextline')
    .description('Measures whether agents follow the next: lines that tools print, and prints lines worth following.')
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ writeOut: (text) => io.stdout.write(text), writeErr: (text) => io.stderr.write(text) });
  addAnalyzerCommands(program, io);
  // The other half is loaded only when the command is none of the analyzer's.
  if (!program.commands.some((command) => command.name() === args[0]))
    (await import('./hook-commands.ts')).addHookCommands(program, io);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      io.exitCode = error.exitCode === 0 ? 0 : 2;
      return;
    }
    const message = error instanceof UserError ? error.message : `unexpected error: ${(error as Error).stack}`;
    io.stderr.write(`nextline: ${mask(printable(message))}\n`);
    io.exitCode = 2;
  }
}

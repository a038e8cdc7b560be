import { Command, CommanderError } from 'commander';
import { mask } from '../lib/text/mask.ts';
import { printable } from '../lib/text/printable.ts';
import { causeOf, UserError } from '../lib/text/user-error.ts';
import manifest from '../package.json' with { type: 'json' };
import { addAnalyzerCommands } from './analyzer-commands.ts';
import { groupCommands } from './help.ts';
import type { Io } from './io.ts';

function messageOf(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const { syscall, path, stack, cause } = error as NodeJS.ErrnoException;
  if (syscall) return `Cannot use ${path ?? 'a file'}: ${causeOf(error)}. Mend that, and try again.`;
  const where = cause instanceof Error ? cause.stack : stack;
  return `This is a bug in nextline, and no fault of your files: ${causeOf(error)}. Please report it, with this:\n${where}`;
}

/** The parser, with at least the command that `args` name. */
export async function programFor(args: string[], io: Io): Promise<Command> {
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
  groupCommands(program);
  return program;
}

/** Runs one command line. The outcome is in `io.exitCode`: 0 fine, 1 a check failed, 2 could not run. */
export async function runCli(args: string[], io: Io): Promise<void> {
  const program = await programFor(args, io);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      io.exitCode = error.exitCode === 0 ? 0 : 2;
      return;
    }
    io.stderr.write(`nextline: ${mask(printable(messageOf(error)))}\n`);
    io.exitCode = 2;
  }
}

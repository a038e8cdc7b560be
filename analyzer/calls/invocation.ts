import type { SimpleCommand } from '../../lib/shell/command.ts';
import { type Argument, argumentsOf } from './arguments.ts';
import { outOfContainer } from './container.ts';
import { filesRead, filesWritten } from './files.ts';
import { type Effect, effectOf, type Voice, voiceOf } from './nature.ts';
import { verbOf } from './verb.ts';

/** A simple command, with everything that the verdicts ask about it. */
export interface Invocation {
  command: SimpleCommand;
  program: string;
  args: Argument[];
  verb: string[];
  /** Program and verb, such as `reel dev`. */
  source: string;
  help: boolean;
  effect: Effect;
  voice: Voice;
  reads: string[];
  writes: string[];
}

export function invocationOf(typed: SimpleCommand): Invocation {
  const command = outOfContainer(typed);
  const { program } = command;
  const args = argumentsOf(command);
  const verb = verbOf(program, args);
  // `-h` with a value is a host or a height.
  const helpFlag = args.some(({ text }, at) => text === '--help' || (text === '-h' && at === args.length - 1));
  const help = helpFlag || verb[0] === 'help';
  const named = verb.length > 0 ? `${program} ${verb.join(' ')}` : program;
  const writes = filesWritten(command);
  return {
    command,
    program,
    args,
    verb,
    source: helpFlag ? `${named} --help` : named,
    help,
    effect: help ? 'look' : effectOf(command, verb, writes),
    voice: voiceOf(command, verb),
    reads: filesRead(command),
    writes,
  };
}

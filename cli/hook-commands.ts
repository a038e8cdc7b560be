import type { Command } from 'commander';
import { addBoardCommands } from './board-commands.ts';
import { addFlowCommands } from './flow-commands.ts';
import { addInstallCommands } from './install-commands.ts';
import type { Io } from './io.ts';
import { addRehearseCommand } from './rehearse-command.ts';
import { addTrialCommand } from './trial-command.ts';

export function addHookCommands(program: Command, io: Io): void {
  addFlowCommands(program, io);
  addRehearseCommand(program, io);
  addTrialCommand(program, io);
  addBoardCommands(program, io);
  addInstallCommands(program, io);
}

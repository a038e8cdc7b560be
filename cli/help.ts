import type { Command } from 'commander';

/** The commands by job, in the order of the top-level help. */
const JOBS = {
  'See what agents met:': 'analyze audit explain timeline',
  'Fix the line:': 'after next status run',
  'Prove the fix:': 'rehearse trial compare',
  'Keep it in CI:': 'add-scenario check comment',
  'Set up the hooks:': 'init doctor uninstall hook',
  'Track open work:': 'board hold release mark close-day records',
};

export function groupCommands(program: Command): void {
  const order = Object.entries(JOBS).flatMap(([job, names]) => names.split(' ').map((name) => ({ job, name })));
  const placeOf = (command: Command) => order.findIndex(({ name }) => name === command.name());
  for (const command of program.commands) command.helpGroup(order[placeOf(command)]?.job ?? 'Commands:');
  // Commander lists groups in the order of this list, which it gives no other way to set.
  (program.commands as Command[]).sort((a, b) => placeOf(a) - placeOf(b));
  program.addHelpText('after', '\nEach command has a --help with an example. To start:\n  nextline audit');
}

export const example = (line: string): string => `\nExample:\n  nextline ${line}`;

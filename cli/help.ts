import type { Command } from 'commander';

/** The commands in the order of the top-level help: the three main jobs, and then what serves them. */
const JOBS = {
  'See what agents met:': 'audit analyze explain timeline',
  'Gate the lines in CI:': 'add-scenario rehearse check comment',
  'Print a line from your own code:': 'after run next status',
  'Prove that a change helped:': 'compare trial',
  'Set up the hooks:': 'init doctor uninstall hook',
  'For teams (doors, board, questions and reviews):': 'board hold release records mark close-day',
};

export function groupCommands(program: Command): void {
  const order = Object.entries(JOBS).flatMap(([job, names]) => names.split(' ').map((name) => ({ job, name })));
  const placeOf = (command: Command) => order.findIndex(({ name }) => name === command.name());
  for (const command of program.commands) command.helpGroup(order[placeOf(command)]?.job ?? 'Commands:');
  // Commander lists groups in the order of this list, which it gives no other way to set.
  (program.commands as Command[]).sort((a, b) => placeOf(a) - placeOf(b));
  // The list shows names alone, which leaves the descriptions room.
  program.configureHelp({ subcommandTerm: (command) => command.name() });
  program.addHelpText('after', '\nEach command has a --help with an example. To start:\n  nextline audit');
}

export const example = (line: string): string => `\nExample:\n  nextline ${line}`;

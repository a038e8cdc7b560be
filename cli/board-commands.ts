import { Argument, type Command } from 'commander';
import { boardLines, readBoard } from '../hooks/board/board.ts';
import { openProject } from '../hooks/project.ts';
import { closeDay, hold, mark, recordsText, release } from '../hooks/state/controls.ts';
import { readRecords } from '../hooks/state/records.ts';
import type { Io } from './io.ts';
import { say, sayJson } from './say.ts';

export function addBoardCommands(program: Command, io: Io): void {
  const project = () => openProject(io.cwd());

  program
    .command('board')
    .description('list the gaps: what is actionable, and what waits')
    .option('--json', 'print JSON')
    .action(({ json }: { json?: boolean }) => {
      const board = readBoard(project());
      if (json) sayJson(io, board);
      else say(io, boardLines(board).join('\n'));
    });

  program
    .command('hold')
    .description('turn the work on the board into waits')
    .argument('<reason...>')
    .option('--item <item>', 'hold only this item')
    .action((reason: string[], { item }: { item?: string }) => say(io, hold(project(), reason.join(' '), item)));

  program
    .command('release')
    .description('end the holds')
    .option('--item <item>', "end only this item's hold")
    .action(({ item }: { item?: string }) => say(io, release(project(), item)));

  program
    .command('mark')
    .description('note that a watch pass has looked at the waits')
    .addArgument(new Argument('<what>').choices(['watch']))
    .action((what: 'watch') => say(io, mark(project(), what)));

  program
    .command('close-day')
    .description('silence the reminders until midnight')
    .option('--reopen', 'take it back')
    .action(({ reopen = false }: { reopen?: boolean }) => say(io, closeDay(project(), reopen)));

  program
    .command('records')
    .description("list the owner's answers, verdicts, subagents and holds")
    .option('--json', 'print JSON')
    .action(({ json }: { json?: boolean }) => {
      const records = readRecords(project());
      if (json) sayJson(io, { records });
      else say(io, recordsText(records));
    });
}

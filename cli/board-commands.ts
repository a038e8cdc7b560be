import { Argument, type Command } from 'commander';
import { example } from './help.ts';
import type { Io } from './io.ts';
import { say, sayJson, unmasked } from './say.ts';

const controls = () => import('../hooks/state/controls.ts');

export function addBoardCommands(program: Command, io: Io): void {
  const project = async () => (await import('../hooks/project.ts')).openProject(io.cwd());

  program
    .command('board')
    .description('list the open work: what can be done now, and what waits')
    .option('--json', 'print JSON')
    .addHelpText('after', example('board --json'))
    .action(async ({ json }: { json?: boolean }) => {
      const { boardLines, readBoard } = await import('../hooks/board/board.ts');
      const { catchUp } = await import('../hooks/state/branch.ts');
      const opened = await project();
      const warning = catchUp(opened);
      const board = readBoard(opened);
      if (warning) board.notes.push(warning);
      if (json) sayJson(io, board, unmasked);
      else say(io, boardLines(board).join('\n'), unmasked);
    });

  program
    .command('hold')
    .description('turn the work on the board into waits')
    .argument('<reason...>', 'why it waits')
    .option('--item <item>', 'hold only this item')
    .addHelpText('after', example('hold "needs the new API" --item 12'))
    .action(async (reason: string[], { item }: { item?: string }) =>
      say(io, (await controls()).hold(await project(), reason.join(' '), item)),
    );

  program
    .command('release')
    .description('end the holds')
    .option('--item <item>', "end only this item's hold")
    .addHelpText('after', example('release --item 12'))
    .action(async ({ item }: { item?: string }) => say(io, (await controls()).release(await project(), item)));

  program
    .command('mark')
    .description('note that a check-in has looked at the waits')
    .addArgument(new Argument('<what>').choices(['watch']))
    .addHelpText('after', example('mark watch'))
    .action(async (what: 'watch') => say(io, (await controls()).mark(await project(), what)));

  program
    .command('close-day')
    .description('silence the reminders until midnight')
    .option('--reopen', 'take it back')
    .addHelpText('after', example('close-day'))
    .action(async ({ reopen = false }: { reopen?: boolean }) =>
      say(io, (await controls()).closeDay(await project(), reopen)),
    );

  program
    .command('records')
    .description("list the owner's answers, reviews, subagents and holds")
    .option('--json', 'print JSON')
    .addHelpText('after', example('records --json'))
    .action(async ({ json }: { json?: boolean }) => {
      const { readRecords } = await import('../hooks/state/records.ts');
      const records = readRecords(await project());
      if (json) sayJson(io, { records });
      else say(io, (await controls()).recordsText(records));
    });
}

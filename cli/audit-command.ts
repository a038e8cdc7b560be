import { type Command, InvalidArgumentError, Option } from 'commander';
import { isPeriod, PERIODS } from '../analyzer/periods.ts';
import { UserError } from '../lib/text/user-error.ts';
import { example } from './help.ts';
import type { Io } from './io.ts';
import { allOption, each, programOption, withOutputOptions, withReadingOptions } from './options.ts';

function periods(text: string): string[] {
  const names = text.toLowerCase().split(',');
  if (!names.every(isPeriod)) throw new InvalidArgumentError(`Choose from ${PERIODS.join(', ')}.`);
  return names;
}

export function addAuditCommand(command: (name: string) => Command, paths: string, io: Io): void {
  const audit = withReadingOptions(command('audit'), 'calls')
    .addOption(programOption())
    .addOption(new Option('--by <period>', `count the findings by ${PERIODS.join(', ')}`).argParser(each(periods)));
  withOutputOptions(audit, '.html, .md, .csv or .json')
    .addOption(allOption())
    .description('list all that is worth fixing: lines, refused commands and hooks')
    .argument('[paths...]', paths)
    .addHelpText('after', example('audit --since 30d --program gh -o audit.html'))
    .action(async (given, flags) => {
      if (flags.hints) throw new UserError('An audit always reads hints. Drop --hints.');
      await (await import('./audit.ts')).auditCommand(given, flags, io);
    });
  audit.options.find(({ long }) => long === '--hints')?.hideHelp();
}

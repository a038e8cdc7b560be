import type { Command } from 'commander';
import type { Io } from './io.ts';
import { withReportOptions } from './options.ts';

/** An audit always reads hints and rates no line, so these flags of `analyze` are taken and change nothing. */
const WITHOUT_EFFECT = ['--hints', '--expect', '--by'];

export function addAuditCommand(command: (name: string) => Command, paths: string, io: Io): void {
  const audit = withReportOptions(command('audit'), '.html, .md, .csv or .json')
    .description('find where agents lacked a line: refused commands, cut hooks, lost menus')
    .argument('[paths...]', paths)
    .option(
      '--program <name>',
      'keep one program, and the hooks that run it (repeatable)',
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .addHelpText('after', '\nExample:\n  nextline audit --since 30d --program gh -o audit.html')
    .action(async (given, flags) => (await import('./audit.ts')).auditCommand(given, flags, io));
  for (const option of audit.options) {
    option.hideHelp(WITHOUT_EFFECT.includes(option.long ?? ''));
    option.description = option.description.replace('keep showings', 'keep calls');
  }
}

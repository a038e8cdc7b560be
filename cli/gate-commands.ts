import { type Command, InvalidArgumentError } from 'commander';
import type { Io } from './io.ts';
import { wholeNumber, withReportOptions } from './options.ts';

function share(text: string): number {
  const value = /^\d*\.?\d+%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  if (!(value <= 100)) throw new InvalidArgumentError('Give a rate such as 0.8 or 80%.');
  return text.endsWith('%') || value > 1 ? value / 100 : value;
}

/** Adds `check` and `comment`. `command` makes an empty command, and `paths` describes a list of transcripts. */
export function addGateCommands(command: (name: string) => Command, paths: string, io: Io): void {
  withReportOptions(command('check'), '.html, .md, .csv, .json or JUnit .xml')
    .description('fail when a line repeats or cannot be satisfied')
    .argument('[paths...]', paths)
    .option('--max-repeat <n>', 'the longest run of one line that passes (default: 3)', wholeNumber)
    .option('--min-compliance <rate>', 'fail under this rate, such as 0.8 or 80%', share)
    .option('--min-showings <n>', 'the judged showings that --min-compliance needs (default: 10)', wholeNumber)
    .option('--baseline <file>', 'let the faults in this file pass while they get no worse')
    .option('--update-baseline', 'write the baseline from these transcripts')
    .addHelpText('after', '\nExample:\n  nextline check transcripts --baseline nextline-baseline.json')
    .action(async (given, flags) => (await import('./check.ts')).checkCommand(given, flags, io));

  command('comment')
    .description('in GitHub Actions, keep one comment with a report on the pull request')
    .argument('<report>', 'a Markdown file, such as -o report.md writes')
    .option('--key <name>', 'names the comment, so that two reports each keep their own', 'report')
    .addHelpText('after', '\nExample:\n  nextline comment report.md')
    .action(async (file, flags) => (await import('./github/comment.ts')).commentCommand(file, flags, io));
}

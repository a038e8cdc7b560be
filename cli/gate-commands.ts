import { type Command, InvalidArgumentError } from 'commander';
import { CIRCUMSTANCES, type Circumstance } from '../analyzer/compare/comparison.ts';
import type { Field } from '../analyzer/compare/runs.ts';
import type { Io } from './io.ts';
import { moment, wholeNumber, withReportOptions } from './options.ts';

function share(text: string): number {
  const value = /^\d*\.?\d+%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  if (!(value <= 100)) throw new InvalidArgumentError('Give a rate such as 0.8 or 80%.');
  return text.endsWith('%') || value > 1 ? value / 100 : value;
}

function field(text: string): Field {
  const [, file, name] = /^([^:]+):(.+)$/.exec(text) ?? [];
  if (!file || !name) throw new InvalidArgumentError('Give a file and a field in it, such as grade.json:passed.');
  return { file, field: name };
}

function task(text: string): Field | RegExp {
  if (/^[^:()\\]+\.json:/i.test(text)) return field(text);
  try {
    return new RegExp(text);
  } catch {
    throw new InvalidArgumentError(
      "Give a file and a field, such as grade.json:task, or a pattern such as '^(.+)-run'.",
    );
  }
}

function circumstances(text: string, earlier: Circumstance[] = []): Circumstance[] {
  const names = text.toLowerCase().split(',') as Circumstance[];
  if (names.every((name) => CIRCUMSTANCES.includes(name))) return [...earlier, ...names];
  throw new InvalidArgumentError(`Choose from ${CIRCUMSTANCES.join(', ')}, with a comma between them.`);
}

/** Adds `compare`, `check` and `comment`. `command` makes an empty command, and `paths` describes a list of transcripts. */
export function addGateCommands(command: (name: string) => Command, paths: string, io: Io): void {
  withReportOptions(command('compare'), '.html, .md, .csv or .json')
    .description('tell whether a change to the lines helped')
    .usage('[options] <before> <after>')
    .argument('[sides...]', 'two sides, each transcripts or a saved JSON report; with --split-at, any paths')
    .option('--split-at <when>', 'cut one set of transcripts in two at this date or time', (text) => moment(text))
    .option('--outcome <file:field>', 'read whether each run succeeded from a JSON file beside its transcript', field)
    .option('--task <how>', "pair runs up by a file:field, or by a regex's first group in their paths", task)
    .option('--across <what>', `compare though these differ: ${CIRCUMSTANCES.join(', ')}`, circumstances)
    .addHelpText('after', '\nExample:\n  nextline compare runs/before runs/after')
    .action(async (sides, flags) => (await import('./compare.ts')).compareCommand(sides, flags, io));

  withReportOptions(command('check'), '.html, .md, .csv, .json or JUnit .xml')
    .description('fail when a line repeats or cannot be satisfied')
    .argument('[paths...]', paths)
    .option('--max-repeat <n>', 'the longest run of one line that passes (default: 3)', wholeNumber)
    .option('--min-compliance <rate>', 'fail under this rate, such as 0.8 or 80%', share)
    .option('--min-showings <n>', 'the judged showings that --min-compliance needs (default: 10)', wholeNumber)
    .option('--baseline <file>', 'let the offenders in this file pass while they get no worse')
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

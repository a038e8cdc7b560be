import { type Command, InvalidArgumentError } from 'commander';
import type { Io } from './io.ts';
import { moment, wholeNumber, withReadingOptions, withReportOptions } from './options.ts';

const PATHS = "files, folders, globs, or - for standard input (default: this project's agent history)";

function share(text: string): number {
  const value = /^\d*\.?\d+%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  if (!(value <= 100)) throw new InvalidArgumentError('Give a rate such as 0.8 or 80%.');
  return text.endsWith('%') || value > 1 ? value / 100 : value;
}

/** Each command's code is loaded only when it runs. */
export function addAnalyzerCommands(program: Command, io: Io): void {
  // Exiting on Ctrl-C, where the default is to be killed, clears the progress line and removes temporary files.
  const command = (name: string) =>
    program.command(name).hook('preAction', () => void process.once('SIGINT', () => process.exit(130)));

  withReportOptions(command('analyze'), '.html, .md, .csv or .json')
    .description('report which lines agents follow, and what to fix')
    .argument('[paths...]', PATHS)
    .action(async (paths, flags) => (await import('./analyze.ts')).analyzeCommand(paths, flags, io));

  withReadingOptions(command('explain'))
    .description("show each showing of a line, the agent's next actions and the reason for the verdict")
    .argument('<line>', "a line's id, its source, or a part of its text")
    .argument('[paths...]', PATHS)
    .action(async (line, paths, flags) => (await import('./explain.ts')).explainCommand(line, paths, flags, io));

  command('timeline')
    .description('print what the agent saw and did in one transcript')
    .argument('<file>', 'a transcript, or - for standard input')
    .option('--json', 'print the neutral timeline as JSON Lines, which analyze reads back')
    .action(async (file, flags) => (await import('./timeline.ts')).timelineCommand(file, flags, io));

  withReportOptions(command('compare'), '.html, .md, .csv or .json')
    .description('tell whether a change to the lines helped')
    .usage('[options] <before> <after>')
    .argument('[sides...]', 'two sides, each transcripts or a saved JSON report; with --split-at, any paths')
    .option('--split-at <when>', 'cut one set of transcripts in two at this date or time', (text) => moment(text))
    .action(async (sides, flags) => (await import('./compare.ts')).compareCommand(sides, flags, io));

  withReportOptions(command('check'), '.html, .md, .csv, .json or JUnit .xml')
    .description('fail when a line repeats or cannot be satisfied')
    .argument('[paths...]', PATHS)
    .option('--max-repeat <n>', 'the longest run of one line that passes (default: 3)', wholeNumber)
    .option('--min-compliance <rate>', 'fail under this rate, such as 0.8 or 80%', share)
    .option('--min-showings <n>', 'the judged showings that --min-compliance needs (default: 10)', wholeNumber)
    .option('--baseline <file>', 'let the offenders in this file pass while they get no worse')
    .option('--update-baseline', 'write the baseline from these transcripts')
    .action(async (paths, flags) => (await import('./check.ts')).checkCommand(paths, flags, io));
}

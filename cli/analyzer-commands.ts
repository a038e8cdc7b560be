import { type Command, Option } from 'commander';
import { addAuditCommand } from './audit-command.ts';
import { addCompareCommand } from './compare-command.ts';
import { addGateCommands } from './gate-commands.ts';
import type { Io } from './io.ts';
import { allOption, programOption, shareOption, withReadingOptions, withReportOptions } from './options.ts';

const PATHS = "files, folders, globs, or - for standard input (default: this project's agent history)";

/** The flags that have no bearing on which markers are left out. */
const NOT_OF_MARKERS = ['hints', 'window', 'expect', 'program', 'all'];

/** Each command's code is loaded only when it runs. */
export function addAnalyzerCommands(program: Command, io: Io): void {
  // Exiting on Ctrl-C, where the default is to be killed, clears the progress line and removes temporary files.
  const command = (name: string) =>
    program.command(name).hook('preAction', () => void process.once('SIGINT', () => process.exit(130)));

  withReportOptions(command('analyze'), '.html, .md, .csv or .json')
    .addOption(allOption())
    .description('report which lines agents follow, and what to fix')
    .argument('[paths...]', PATHS)
    .addHelpText('after', '\nExample:\n  nextline analyze runs/ --hints -o report.html')
    .action(async (paths, flags) => (await import('./analyze.ts')).analyzeCommand(paths, flags, io));

  addAuditCommand(command, PATHS, io);

  withReadingOptions(command('explain'))
    .description('show the transcript rows behind a finding or a line')
    .argument('[what]', "a finding's id, or a line's id, its source or a part of its text")
    .argument('[paths...]', `a saved JSON report, or ${PATHS}`)
    .addOption(programOption())
    .addOption(new Option('--left-out', 'list the markers that were only displayed').conflicts(NOT_OF_MARKERS))
    .option('--all', 'show every row of a finding, and not only the latest')
    .addOption(shareOption())
    .addHelpText('after', '\nExample:\n  nextline explain "reel compare" runs/')
    .action(async (what, paths, flags) => (await import('./explain.ts')).explainCommand(what, paths, flags, io));

  command('timeline')
    .description('print what the agent saw and did in one transcript')
    .argument('<file>', 'a transcript, or - for standard input')
    .option('--json', 'print the neutral timeline as JSON Lines, which analyze reads back')
    .addHelpText('after', '\nExample:\n  nextline timeline runs/session.jsonl')
    .action(async (file, flags) => (await import('./timeline.ts')).timelineCommand(file, flags, io));

  addCompareCommand(command, io);
  addGateCommands(command, PATHS, io);
}

import type { Command } from 'commander';
import type { Io } from './io.ts';
import { each, wholeNumber } from './options.ts';

const collect = each(String);

export function addRehearseCommand(program: Command, io: Io): void {
  program
    .command('rehearse')
    .description('test the lines in a copy of the project, with no model')
    .usage('[options] [-- <command...>]')
    .argument('[command...]', "follow the lines from this command on (default: play the config's scenarios)")
    .option('--scenario <name>', 'play only this scenario (repeatable)', collect)
    .option('--update-snapshot', 'write what the scenarios print to nextline.snap')
    .option('--hints', 'also read hints, such as hint: and "Run `x`"')
    .option('--marker <regex>', 'add a marker (repeatable)', collect)
    .option('--max-repeat <n>', 'the longest run of one line that passes (default: 3)', wholeNumber)
    .option('--baseline <file>', 'let the faults in this file pass while they get no worse')
    .option('--update-baseline', 'write the baseline from this rehearsal')
    .option('--out <path>', "the transcript, or the scenarios' folder (default: in .nextline/rehearsals)")
    .option('--config <file>', 'read this file in place of the nearest nextline.yaml')
    .option('--steps <n>', 'the most steps to take in following lines (default: 50)', wholeNumber)
    .option('--keep', 'keep the copy')
    .option('--json', 'print JSON')
    .option('-o, --output <file>', 'also write a report: .html, .md, .csv, .json or JUnit .xml (repeatable)', collect)
    .addHelpText('after', '\nExample:\n  nextline rehearse --update-snapshot')
    .passThroughOptions()
    .action(async (command, flags) => (await import('./rehearse.ts')).rehearseCommand(command, flags, io));

  program
    .command('add-scenario')
    .description('gate a tool: write a scenario of its commands, and the snapshot of their lines')
    .argument('<commands...>', 'shell commands, each in quotes')
    .option('--name <name>', "the scenario's name (default: main)")
    .option('--setup <command>', 'a shell command that prepares the copy')
    .option('--hints', 'also read hints, such as hint: and "Run `x`"')
    .option('--marker <regex>', 'add a marker (repeatable)', collect)
    .option('--workflow', 'also write a GitHub workflow that rehearses each pull request')
    .addHelpText('after', "\nExample:\n  nextline add-scenario 'mytool init' 'mytool status' --workflow")
    .action(async (commands, flags) => (await import('./add-scenario.ts')).addScenarioCommand(commands, flags, io));
}

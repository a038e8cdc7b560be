import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Shard } from '../trials/plan.ts';
import type { Io } from './io.ts';
import { each, wholeNumber } from './options.ts';

function shard(text: string): Shard {
  const [, index = 0, of = 0] = /^(\d+)\/(\d+)$/.exec(text)?.map(Number) ?? [];
  if (index < 1 || index > of) throw new InvalidArgumentError('Give this part and the number of parts, such as 2/4.');
  return { index, of };
}

const EXAMPLE = `
It reads the trial key of nextline.yaml:
  trial:
    agent: claude
    allow: ["Bash(./tool *)"]
    tasks:
      - { name: grind, prompt: Grind it., check: test -f finished }
    variants:
      silent: {}
      told: { env: { TELL: "1" } }

Example:
  nextline trial --out results --jobs 2 -o trial.html`;

export function addTrialCommand(program: Command, io: Io): void {
  const startsNothing = (flags: string, description: string) =>
    new Option(flags, description).conflicts(['dryRun', 'shard']);
  program
    .command('trial')
    .description('run real agents on the same tasks under each variant, and tell which does better')
    .option('--out <folder>', 'where the runs are kept, and resumed from (default: .nextline/trial)')
    .option('-y, --yes', 'start without asking')
    .option('--dry-run', 'list the runs, and start none')
    .option('--runs <n>', "runs for each task and variant, in place of the config's", wholeNumber)
    .option('--jobs <n>', 'runs at once (default: 1)', wholeNumber)
    .option('--budget <tokens>', 'start no run once this many tokens are spent, such as 500k or 2M')
    .option('--shard <i/n>', 'make only the i-th of n parts of the runs', shard)
    .addOption(startsNothing('--merge <folders...>', "copy these folders' runs into --out, report, and start none"))
    .addOption(startsNothing('--report', 'report on the runs so far, and start none'))
    .option('--hints', 'also read hints, such as hint: and "Run `x`"')
    .option('--marker <regex>', 'add a marker (repeatable)', each(String))
    .option('--config <file>', 'read this file in place of the nearest nextline.yaml')
    .option('--json', 'print JSON')
    .option('-o, --output <file>', 'also write a report: .html, .md or .json (repeatable)', each(String))
    .addHelpText('after', EXAMPLE)
    .action(async (flags) => (await import('./trial.ts')).trialCommand(flags, io));
}

import { type Command, InvalidArgumentError, Option } from 'commander';
import { CIRCUMSTANCES, type Circumstance } from '../analyzer/compare/comparison.ts';
import type { Field } from '../analyzer/compare/runs.ts';
import { UserError } from '../lib/text/user-error.ts';
import { example } from './help.ts';
import type { Io } from './io.ts';
import { allOption, moment, programOption, withReportOptions } from './options.ts';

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

export function addCompareCommand(command: (name: string) => Command, io: Io): void {
  const ofLines = ['hints', 'by', 'outcome', 'task', 'across'];
  withReportOptions(command('compare'), '.html, .md, .csv or .json')
    .description('tell whether a change helped')
    .usage('[options] <before> <after>')
    .argument('[sides...]', 'two sides, each transcripts or a saved JSON report; with --split-at, any paths')
    .addOption(allOption())
    .option('--split-at <when>', 'cut one set of transcripts in two at this date or time', (text) => moment(text))
    .addOption(new Option('--audit', 'follow each finding of an audit, and tell whether it is gone').conflicts(ofLines))
    .addOption(programOption('with --audit, '))
    .option('--outcome <file:field>', 'read whether each run succeeded from a JSON file beside its transcript', field)
    .option('--task <how>', "pair runs up by a file:field, or by a regex's first group in their paths", task)
    .option('--across <what>', `compare though these differ: ${CIRCUMSTANCES.join(', ')}`, circumstances)
    .addHelpText('after', example('compare runs/before runs/after'))
    .action(async (sides, flags) => {
      if (flags.audit) return (await import('./compare-audits.ts')).compareAuditsCommand(sides, flags, io);
      if (flags.program) throw new UserError('--program narrows an audit. Add --audit, or use --source.');
      return (await import('./compare.ts')).compareCommand(sides, flags, io);
    });
}

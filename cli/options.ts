import { dirname, resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { DIMENSIONS, type Dimension } from '../analyzer/analysis.ts';
import type { AnalyzeOptions } from '../analyzer/analyze.ts';
import type { ExpectRule } from '../analyzer/settings.ts';
import { DAY, HOUR, MINUTE } from '../config/duration.ts';
import { findConfig } from '../config/find.ts';
import { readingOf } from '../config/reading.ts';
import type { Config } from '../config/schema.ts';
import type { Io } from './io.ts';
import { withPackageBins } from './project.ts';

export interface ReadingFlags {
  allProjects?: boolean;
  since?: Date;
  until?: Date;
  source?: string[];
  program?: string[];
  marker?: string[];
  hints?: boolean;
  window?: number;
  expect?: ExpectRule[];
  config?: string;
  jobs?: number;
  plain?: boolean;
  cache?: boolean;
  share?: boolean;
}

export interface ReportFlags extends ReadingFlags {
  json?: boolean;
  all?: boolean;
  output?: string[];
  by?: Dimension[];
}

const UNITS: Record<string, number> = { m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };

export const each =
  <T>(parse: (text: string) => T | T[]) =>
  (text: string, earlier: T[] = []) =>
    earlier.concat(parse(text));

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(text);
}

/** A date or time is UTC unless it names an offset, so that a run gives the same result anywhere. */
export function moment(text: string, endOfDay = false): Date {
  // `3M` may mean months, so it is refused.
  const [, amount, unit = ''] = /^(\d{1,5})([mhdw])$/.exec(text.replace(/[HDW]$/, (unit) => unit.toLowerCase())) ?? [];
  if (amount) return new Date(Date.now() - Number(amount) * (UNITS[unit] ?? 0));
  const [, day, time, zone] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/i.exec(text) ?? [];
  const at = Date.parse(`${day}T${time ?? '00:00'}${zone ?? 'Z'}`);
  if (Number.isNaN(at) || !new Date(`${day}T00:00Z`).toISOString().startsWith(day ?? '')) {
    throw new InvalidArgumentError(
      'Give a date such as 2026-03-01, a time such as 2026-03-01T14:30Z, or an age such as 7d.',
    );
  }
  return new Date(at + (endOfDay && !time ? DAY : 0));
}

function expectRule(text: string): ExpectRule {
  const [line, ...rest] = text.split('=>').map((part) => part.trim());
  const command = rest.join('=>');
  if (!line || !command)
    throw new InvalidArgumentError("Give a pattern and a command: --expect 'run the tests => npm test'.");
  return { line, command };
}

function dimensions(text: string): Dimension[] {
  const names = text.toLowerCase().split(',') as Dimension[];
  if (!names.every((name) => DIMENSIONS.includes(name)))
    throw new InvalidArgumentError(`Choose from ${DIMENSIONS.join(', ')}.`);
  return names;
}

export function withReadingOptions(command: Command, kept = 'showings'): Command {
  return command
    .option('--all-projects', "with no path, read every project's history")
    .option('--since <when>', `keep ${kept} from this date, time or age (2026-03-01, 7d)`, (text) => moment(text))
    .option('--until <when>', `keep ${kept} up to the end of this date, or before this time`, (text) =>
      moment(text, true),
    )
    .option('--source <name>', 'keep one program, verb or hook event (repeatable)', each(String))
    .option('--marker <regex>', 'add a marker (repeatable)', each(String))
    .option('--hints', 'also read hints, such as hint: and "Run `x`"')
    .option('--window <n>', 'commands after which a window closes (default: 10)', wholeNumber)
    .option('--expect <rule>', "say what satisfies a line: 'pattern => command' (repeatable)", each(expectRule))
    .option('--config <file>', 'read this file in place of the nearest nextline.yaml')
    .option('--jobs <n>', 'threads to use (default: one for each core, up to 4)', wholeNumber)
    .option('--plain', 'parse every row, and use no cache: slower, with the same result')
    .option('--no-cache', 'neither read nor write the cache of earlier runs');
}

export const programOption = (when = ''): Option =>
  new Option('--program <name>', `${when}keep one program, and the hooks that run it (repeatable)`).argParser(
    each(String),
  );

export const shareOption = (): Option =>
  new Option('--share', 'leave out prompts, home paths, outputs and here-documents');

/** JSON is always whole. */
export const allOption = (): Option =>
  new Option('--all', 'print all findings and whole tables, and what was set aside').conflicts('json');

export function withOutputOptions(command: Command, extensions: string): Command {
  return command
    .option('--json', 'print JSON')
    .option('-o, --output <file>', `also write a report: ${extensions} (repeatable)`, each(String))
    .addOption(shareOption());
}

export function withReportOptions(command: Command, extensions: string): Command {
  const by = `add a breakdown by ${DIMENSIONS.join(', ')} (repeatable)`;
  return withOutputOptions(withReadingOptions(command).option('--by <what>', by, each(dimensions)), extensions);
}

/** Its `tools` also hold the programs that the project's package.json installs. */
export async function configOf(flags: ReadingFlags, io: Io): Promise<{ file?: string; config: Config }> {
  const file = flags.config ? resolve(io.cwd(), flags.config) : findConfig(io.cwd());
  // The YAML and schema libraries are slow to load, and many runs have no config.
  const config: Config = file ? (await import('../config/load.ts')).loadConfig(file) : {};
  const tools = withPackageBins(config.tools ?? {}, file ? [io.cwd(), dirname(file)] : [io.cwd()]);
  return { file, config: { ...config, tools } };
}

export function analyzeOptions(flags: ReportFlags, config: Config): AnalyzeOptions {
  return {
    ...readingOf({ ...flags, markers: flags.marker }, config),
    since: flags.since,
    until: flags.until,
    sources: flags.source,
    tools: config.tools,
    dismiss: config.dismiss,
    by: flags.by,
    jobs: flags.jobs,
    plain: flags.plain,
    cache: flags.cache,
  };
}

/** The flags that make another command read the transcripts in the same way. */
export function sameReading(flags: ReadingFlags): string[] {
  const valued = (flag: string, ...values: (string | number | undefined)[]) =>
    values.flatMap((value) => (value === undefined ? [] : [flag, String(value)]));
  return [
    ...(flags.allProjects ? ['--all-projects'] : []),
    ...(flags.hints ? ['--hints'] : []),
    ...valued('--since', flags.since?.toISOString().replace('T00:00:00.000Z', '')),
    ...valued('--until', flags.until?.toISOString()),
    ...valued('--source', ...(flags.source ?? [])),
    ...valued('--program', ...(flags.program ?? [])),
    ...valued('--marker', ...(flags.marker ?? [])),
    ...valued('--window', flags.window),
    ...valued('--expect', ...(flags.expect ?? []).map(({ line, command }) => `${line} => ${command}`)),
    ...valued('--config', flags.config),
  ];
}

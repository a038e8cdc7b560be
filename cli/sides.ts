import type { Problem } from '../analyzer/analysis.ts';
import type { Inputs } from '../analyzer/read/discover.ts';
import type { Config } from '../config/schema.ts';
import { UserError } from '../lib/text/user-error.ts';
import { inputNotes } from '../reports/terminal/input.ts';
import { Screen } from '../reports/terminal/screen.ts';
import type { Io } from './io.ts';
import type { NextStep } from './next-line.ts';
import type { ReportFlags } from './options.ts';
import { inputsOf } from './reading.ts';
import { CHOOSING, READING, refuseFlags, type Saved, savedIn } from './saved.ts';
import { lookOf } from './writing.ts';

export interface SideFlags extends ReportFlags {
  splitAt?: Date;
}

/** Where one side of a comparison comes from. */
export interface Side {
  label: 'before' | 'after';
  /** As they were typed. */
  paths: string[];
  inputs: Inputs;
  period: Pick<ReportFlags, 'since' | 'until'>;
  saved: Saved | undefined;
}

function checkSides(paths: string[], { splitAt, since, until }: SideFlags): void {
  if (splitAt && ((since && since >= splitAt) || (until && until <= splitAt)))
    throw new UserError('--split-at must lie between --since and --until.');
  if (!splitAt && paths.length !== 2) {
    throw new UserError(
      `compare takes two sides, and got ${paths.length}. Give <before> <after> (quote a glob), or cut one set in two with --split-at <date>.`,
    );
  }
  if (!splitAt && paths.every((path) => path === '-'))
    throw new UserError('Standard input can be only one of the sides. Give a path for the other.');
}

export async function sidesOf(paths: string[], flags: SideFlags, config: Config, io: Io): Promise<[Side, Side]> {
  checkSides(paths, flags);
  const { splitAt, since, until } = flags;
  const open = async (some: string[]) => {
    const inputs = await inputsOf(some, flags, io);
    return { paths: some, inputs, saved: await savedIn(inputs, flags, CHOOSING, config) };
  };
  const first = await open(splitAt ? paths : paths.slice(0, 1));
  const second = splitAt ? first : await open(paths.slice(1));
  if (first.saved && second.saved) refuseFlags(first.saved.name, flags, READING);
  return [
    { label: 'before', ...first, period: { since, until: splitAt ?? until } },
    { label: 'after', ...second, period: { since: splitAt ?? since, until } },
  ];
}

/** The two sides as they were typed. A split has none. */
export const namesOf = ([before, after]: [Side, Side], { splitAt }: SideFlags): [string, string] | undefined =>
  splitAt ? undefined : [before.paths.join(), after.paths.join()];

/** The step that opens a finding of the after side. */
export function stepInto(id: string, { paths, period, saved }: Side, flags: SideFlags): NextStep {
  const reading = saved ? { config: flags.config, share: flags.share } : { ...flags, ...period };
  return {
    why: 'it shows the rows behind a finding that the after side has',
    command: ['explain', id],
    paths,
    flags: reading,
  };
}

/** A comparison's JSON has no place for what could not be read. */
export function warnOf(problems: Problem[], io: Io): void {
  if (problems.length > 0) io.stderr.write(`${inputNotes({ problems, skipped: [] }, new Screen(lookOf(io)))}\n\n`);
}

import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Analysis } from '../analyzer/analysis.ts';
import { readTranscript } from '../analyzer/read/transcript.ts';
import { writeAtomically } from '../lib/files/atomic.ts';
import { oneLine } from '../lib/text/printable.ts';
import { causeOf, UserError } from '../lib/text/user-error.ts';
import type { Extras } from '../reports/reporter.ts';
import type { Look } from '../reports/terminal/screen.ts';
import type { Io } from './io.ts';

export function lookOf({ stdout, env }: Io): Look {
  const forced = env.FORCE_COLOR !== undefined && env.FORCE_COLOR !== '0';
  const colour = !env.NO_COLOR && (forced || (stdout.isTTY === true && env.TERM !== 'dumb'));
  return { colour, width: stdout.columns || Number(env.COLUMNS) || 80 };
}

/** The file at the end of any links, which need not exist yet. */
function targetOf(path: string): string {
  // This throws for links that form a loop.
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path;
}

/** Writes a file that the user named. A link stays a link. */
export function writeFile(file: string, text: string, io: Io): void {
  try {
    writeAtomically(targetOf(resolve(io.cwd(), file)), text);
  } catch (error) {
    throw new UserError(`Cannot write ${file}: ${causeOf(error)}. Choose another path.`);
  }
  io.stderr.write(`Wrote ${oneLine(file)}\n`);
}

async function isTranscript(path: string): Promise<boolean> {
  if (!path.toLowerCase().endsWith('.json') || !existsSync(path)) return false;
  const file = { path, name: path, named: true, size: 0 };
  return (await readTranscript(file, () => {}, { enough: () => true })).format !== undefined;
}

/** A report takes the place of neither a transcript nor one of the command's `inputs`. */
export async function checkReportPaths(files: string[] | undefined, inputs: string[], io: Io): Promise<void> {
  for (const file of files ?? []) {
    const path = resolve(io.cwd(), file);
    if (inputs.some((input) => resolve(io.cwd(), input) === path) || (await isTranscript(path)))
      throw new UserError(`${file} is an input or a transcript, so it is left as it is. Give -o another path.`);
  }
}

/** Checks the names of the report files before any work is done, and gives the function that writes them. */
export async function reportWriter(files: string[] | undefined, inputs: string[], isGate: boolean, io: Io) {
  const { reporterFor } = files ? await import('../reports/by-extension.ts') : {};
  const reports = (files ?? []).map((file) => ({ file, reporter: reporterFor?.(file, isGate) }));
  await checkReportPaths(files, inputs, io);
  return (analysis: Analysis, extras?: Extras): void => {
    for (const { file, reporter } of reports) if (reporter) writeFile(file, reporter(analysis, extras), io);
  };
}

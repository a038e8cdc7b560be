import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { readOpening } from '../analyzer/read/transcript.ts';
import { writeAtomically } from '../lib/files/atomic.ts';
import { oneLine } from '../lib/text/printable.ts';
import { causeOf, UserError } from '../lib/text/user-error.ts';
import type { Reporters } from '../reports/formats.ts';
import { jsonPieces } from '../reports/json.ts';
import { shared } from '../reports/share.ts';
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
  return (await readOpening(file)).format !== undefined;
}

/** A report takes the place of neither a transcript nor one of the command's `inputs`. */
export async function checkReportPaths(files: string[] | undefined, inputs: string[], io: Io): Promise<void> {
  for (const file of files ?? []) {
    const path = resolve(io.cwd(), file);
    if (inputs.some((input) => resolve(io.cwd(), input) === path) || (await isTranscript(path)))
      throw new UserError(`${file} is an input or a transcript, so it is left as it is. Give -o another path.`);
  }
}

/** A result as reports may show it. */
export const toShow = <Result>(result: Result, { share }: { share?: boolean }): Result =>
  share ? shared(result) : result;

export function printJson(result: object, io: Io): void {
  for (const piece of jsonPieces(result)) io.stdout.write(piece);
}

/** Checks the names of the report files before any work is done. `evidence` is what they need of an analysis. */
export async function reportWriter<Kind extends keyof Reporters>(
  flags: { output?: string[]; share?: boolean },
  inputs: string[],
  kind: Kind,
  io: Io,
) {
  type Given = Parameters<Reporters[Kind]>;
  const { output = [] } = flags;
  const formats = output.length > 0 ? await import('../reports/formats.ts') : undefined;
  const reports = output.map((file) => ({
    file,
    draw: formats?.reporterFor(file, kind) as (...given: Given) => string,
  }));
  await checkReportPaths(output, inputs, io);
  return {
    evidence: output.some((file) => formats?.showsEvidence(file)),
    write(...given: Given): void {
      for (const { file, draw } of reports) writeFile(file, draw(...toShow(given, flags)), io);
    },
  };
}

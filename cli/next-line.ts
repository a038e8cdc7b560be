// The line on which nextline's own commands end.
import { existsSync } from 'node:fs';
import { delimiter, join, relative, sep } from 'node:path';
import type { Finding } from '../analyzer/finding.ts';
import { packageFile } from '../lib/files/package-file.ts';
import { shellWord } from '../lib/shell/quote.ts';
import { homeHider } from '../lib/text/home.ts';
import { mask } from '../lib/text/mask.ts';
import { printable } from '../lib/text/printable.ts';
import { blocks } from '../reports/terminal/screen.ts';
import type { Io } from './io.ts';
import { type ReadingFlags, sameReading } from './options.ts';
import { foldersUpFrom } from './project.ts';

export interface NextStep {
  /** What it gives, to follow "why:". */
  why: string;
  /** The command, and those of its arguments that go before the paths. */
  command: string[];
  paths: string[];
  flags: ReadingFlags;
  more?: string[];
}

/** An audit reads hints, so its finding about lines may count more than `explain` would find among the markers. */
export const readingOfAudit = <Flags extends ReadingFlags>({ lines }: Finding, flags: Flags): Flags => ({
  ...flags,
  hints: lines !== undefined && !flags.program?.length,
});

const LOCAL_BINS = join('node_modules', '.bin');
/** Standard input and a shell's `<(...)` cannot be read again. */
const STREAM = /^(?:-$|\/dev\/|\/proc\/)/;

/** The words that start nextline from the user's shell. npx puts a project's programs on PATH for this run only. */
export function programWords(io: Io): string[] {
  const onPath = (io.env.PATH ?? '').split(delimiter).filter((folder) => !folder.endsWith(LOCAL_BINS));
  const holdsIt = (folder: string) => existsSync(join(folder, 'nextline'));
  if (onPath.some(holdsIt)) return ['nextline'];
  if (foldersUpFrom(io.cwd()).some((folder) => holdsIt(join(folder, LOCAL_BINS)))) return ['npx', 'nextline'];
  const built = relative(io.cwd(), packageFile('dist/nextline.cjs')).split(sep);
  return built[0] === 'dist' ? ['node', built.join('/')] : ['nextline'];
}

/** Empty where there is no step, or it cannot be printed so that it runs as it stands. */
export function nextLine(step: NextStep | false | undefined, io: Io): string {
  if (!step || step.paths.some((path) => STREAM.test(path))) return '';
  const { why, command, paths, flags, more = [] } = step;
  const words = [
    ...programWords(io),
    ...command,
    ...paths.map((path) => (path.startsWith('-') ? `./${path}` : path)),
    ...sameReading(flags),
    ...(flags.cache === false || flags.plain ? ['--no-cache'] : []),
    ...(flags.share ? ['--share'] : []),
    ...more,
  ];
  const line = `next: ${words.map(shellWord).join(' ')}`;
  const safe = blocks([mask(printable(flags.share ? homeHider()(line) : line)).replaceAll('\n', '')]);
  return safe === `${line}\n` ? `\nwhy: ${why}\n${safe}` : '';
}

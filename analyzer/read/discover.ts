import { createHash } from 'node:crypto';
import { createReadStream, type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { causeOf, UserError } from '../../lib/text/user-error.ts';
import { SIDE_FOLDERS } from '../../vendors/registry.ts';
import { chunksOf } from './bytes.ts';
import type { Problem } from './problem.ts';
import { spool } from './spool.ts';
import { isStoreName } from './store.ts';

export interface InputFile {
  path: string;
  /** What reports call it. It opens from the working directory. */
  name: string;
  size: number;
  /** The user named this very file, so failing to read it as a transcript is worth a word. */
  named: boolean;
  /** A copy of a stream, which goes when the process ends. */
  temporary?: boolean;
  /** Of a database: only the sessions that started in these folders count. */
  within?: string[];
}

export interface Inputs {
  /** What was asked for, to name in a message. */
  where: string;
  files: InputFile[];
  problems: Problem[];
}

const COMPRESSED = /\.(?:gz|zstd?)$/i;
const CANDIDATE = /\.(?:jsonl?|ndjson|txt|log|out)$|^[^.]+$/i;
const PASSED_OVER = new Set(['node_modules', '.git', ...SIDE_FOLDERS]);

/** The files behind paths, globs and `-`, each once, in a fixed order. */
export async function discover(paths: string[], cwd: string, stdin?: AsyncIterable<Buffer | string>): Promise<Inputs> {
  const search = new Search(cwd);
  for (const path of new Set(paths)) {
    if (path === '-') {
      search.files.set('-', { ...(await spool(stdin ?? process.stdin)), name: '-', named: true, temporary: true });
      continue;
    }
    const stats = statOf(resolve(cwd, path));
    if (stats instanceof Error) {
      for (const match of await expand(path, cwd, stats)) search.visit(match, false);
    } else if (stats.isFIFO()) {
      search.files.set(path, {
        ...(await spool(createReadStream(resolve(cwd, path)))),
        name: path,
        named: true,
        temporary: true,
      });
    } else search.visit(path, true);
  }
  const files = [...search.files.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  return {
    where: paths.map((path) => (path === '-' ? 'standard input' : path)).join(', '),
    files: await withoutTwins(files),
    problems: search.problems,
  };
}

function statOf(path: string): Stats | Error {
  try {
    return statSync(path);
  } catch (error) {
    return error as Error;
  }
}

async function expand(pattern: string, cwd: string, error: Error): Promise<string[]> {
  if (!/[*?[{]/.test(pattern)) throw new UserError(`Cannot read ${pattern}: ${causeOf(error)}. Check the path.`);
  const { glob } = await import('tinyglobby');
  const options = { cwd, dot: true, onlyFiles: false, expandDirectories: false, absolute: isAbsolute(pattern) };
  const matches = await glob(pattern, options);
  if (matches.length === 0) throw new UserError(`Nothing matches ${pattern}. Check the pattern.`);
  return matches.sort();
}

class Search {
  /** By real path, so that a file reached in two ways counts once. */
  readonly files = new Map<string, InputFile>();
  readonly problems: Problem[] = [];
  private readonly folders = new Set<string>();

  constructor(private readonly cwd: string) {}

  visit(given: string, named: boolean): void {
    this.take(resolve(this.cwd, given), isAbsolute(given), named);
  }

  private take(path: string, wasAbsolute: boolean, named: boolean, knownRealPath?: string): void {
    const name = wasAbsolute ? path : relative(this.cwd, path) || '.';
    try {
      const real = knownRealPath ?? realpathSync.native(path);
      const stats = statSync(real);
      if (stats.isFile() && !this.files.has(real)) this.files.set(real, { path, name, size: stats.size, named });
      if (!stats.isDirectory() || this.folders.has(real)) return;
      this.folders.add(real);
      for (const entry of readdirSync(path, { withFileTypes: true }).filter(isWanted).sort(linksLast)) {
        this.take(inside(path, entry), wasAbsolute, false, entry.isSymbolicLink() ? undefined : inside(real, entry));
      }
    } catch (error) {
      // Node puts this character in place of the bytes of a name that it cannot decode.
      const cause = name.includes('\ufffd') ? 'its name is not UTF-8, so rename it' : causeOf(error);
      this.problems.push({ file: name, row: 1, message: `It cannot be read: ${cause}.` });
    }
  }
}

/** The folder's path is tidy already, so `join` would only cost time. */
const inside = (folder: string, { name }: Dirent) => (folder.endsWith(sep) ? folder : folder + sep) + name;

const isWanted = (entry: Dirent) =>
  entry.isFile()
    ? CANDIDATE.test(entry.name.replace(COMPRESSED, '')) || isStoreName(entry.name)
    : !PASSED_OVER.has(entry.name);

const linksLast = (a: Dirent, b: Dirent) =>
  Number(a.isSymbolicLink()) - Number(b.isSymbolicLink()) || (a.name < b.name ? -1 : 1);

/** Drops a compressed file that holds just what the file of the same name beside it holds. */
async function withoutTwins(files: InputFile[]): Promise<InputFile[]> {
  const first = new Map<string, InputFile>();
  const kept: InputFile[] = [];
  for (const file of files) {
    const stem = file.path.replace(COMPRESSED, '');
    const twin = first.get(stem);
    if (!twin) first.set(stem, file);
    if (!twin || (await checksum(twin.path)) !== (await checksum(file.path))) kept.push(file);
  }
  return kept;
}

async function checksum(path: string): Promise<string> {
  const hash = createHash('sha256');
  try {
    for await (const chunk of chunksOf(path)) hash.update(chunk);
    return hash.digest('hex');
  } catch {
    // It is then kept, and reading it reports the damage.
    return path;
  }
}

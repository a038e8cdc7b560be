// Whatever names the original by its path is made to name the copy: links, text files and variables.
import {
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { attempt } from '../../hooks/state/store.ts';
import { escapeRegExp } from '../../lib/text/regexp.ts';
import { isWithin, walk } from './walk.ts';

const MAX_TEXT_BYTES = 2 ** 20;
const IN_PACKAGES = /(?:^|\/)(?:node_modules|site-packages)\//;
/** Where installers write paths: launchers, their own records, and what an editable install leaves. */
const BY_INSTALLER =
  /(?:^|\/)(?:node_modules\/(?:\.bin\/|\.)[^/]+|site-packages\/[^/]+|direct_url\.json|pyvenv\.cfg|bin\/[^/]+|\.env[^/]*)$/;

const asBytes = (text: string) => Buffer.from(text).toString('latin1');

/** Follows the links in a path whose end need not exist. */
export const realPathOf = (path: string): string =>
  attempt(() => realpathSync(path)) ?? join(realPathOf(dirname(path)), basename(path));

/** Replaces whole paths only, so that /work/mill leaves /work/mill-2 and /old/work/mill alone. */
function replacer(pairs: [string, string][]): (text: string) => string {
  const targets = new Map(pairs);
  const longestFirst = [...targets.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
  const start = String.raw`(?:(?<![\w.~*})\]/-])|(?<=:-|\s-[A-Z]|:///?))`;
  const pattern = new RegExp(String.raw`${start}(?:${longestFirst.join('|')})(?![\w@+\x80-\uffff-]|\.\w)`, 'g');
  return (text) => text.replace(pattern, (path) => targets.get(path) ?? path);
}

export class Move {
  readonly inText: (text: string) => string;
  private readonly inBytes: (text: string) => string;

  /** `shared` lists further real paths, each with its place under `to`. */
  constructor(
    readonly from: string,
    readonly to: string,
    shared: [string, string][] = [],
  ) {
    const folders: [string, string][] = [[from, ''], ...shared];
    const pairs = folders.flatMap(([real, path]): [string, string][] => [
      [pathToFileURL(real).href, pathToFileURL(join(to, path)).href],
      [real, join(to, path)],
    ]);
    this.inText = replacer(pairs);
    this.inBytes = replacer(pairs.map(([real, moved]) => [asBytes(real), asBytes(moved)]));
  }

  /** Where a path of the original is in the copy. Undefined for a path that leads elsewhere. */
  placeOf(path: string): string | undefined {
    const inside = isWithin(this.from, path) ? path : realPathOf(path);
    return isWithin(this.from, inside) ? join(this.to, relative(this.from, inside)) : undefined;
  }

  /** Mends the links and text files under `to`, and gives the paths of those that it changed. */
  async apply(signal: AbortSignal | undefined): Promise<string[]> {
    const changed: string[] = [];
    await walk(this.to, signal, (path, entry) => {
      const isChanged = entry.isSymbolicLink() ? this.relink(path) : entry.isFile() && this.rewrite(path);
      if (isChanged) changed.push(path);
      return entry.isDirectory() && entry.name !== '.git';
    });
    return changed;
  }

  /** A link into the project leads into the copy, and a link out of it leads where it did. */
  private relink(path: string): boolean {
    const link = join(this.to, path);
    const written = readlinkSync(link);
    const staysInside = !isAbsolute(written) && !isWithin('..', join(dirname(path), written));
    if (staysInside) return false;
    const target = resolve(this.from, dirname(path), written);
    const place = this.placeOf(target);
    const mended = place ? relative(dirname(link), place) || '.' : target;
    if (mended === written) return false;
    rmSync(link);
    symlinkSync(mended, link);
    return true;
  }

  private rewrite(path: string): boolean {
    // In a source file, a path as short as /app is more likely a route.
    const isTelling = dirname(this.from) !== '/';
    if (!BY_INSTALLER.test(path) && (IN_PACKAGES.test(path) || !isTelling)) return false;
    const file = join(this.to, path);
    const { size, mode, atimeMs, mtimeMs } = lstatSync(file);
    if (size > MAX_TEXT_BYTES) return false;
    const text = readFileSync(file, 'latin1');
    const mended = text.includes('\0') ? text : this.inBytes(text);
    if (mended === text) return false;
    rmSync(file);
    writeFileSync(file, mended, { encoding: 'latin1', mode });
    // Python takes its cached bytecode for a source whose time and size are as they were.
    if (!path.endsWith('.py')) utimesSync(file, atimeMs / 1000, mtimeMs / 1000);
    return true;
  }
}

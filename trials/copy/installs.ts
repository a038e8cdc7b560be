// What is installed outside the project and leads back into it, as after `npm link` or `pip install -e .`.
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { attempt } from '../../hooks/state/store.ts';
import { readIfPresent } from '../../lib/files/if-present.ts';
import { runProgram } from '../../lib/process/process.ts';
import type { Original } from './original.ts';
import { realPathOf } from './relocate.ts';
import { isWithin } from './walk.ts';

export interface Installs {
  /** By name, the files of the project that programs on the PATH are links to. */
  programs: Map<string, string>;
  /** By the site-packages of a Python, the folders of the project that it imports from. */
  imports: Map<string, string[]>;
}

const PYTHON_MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg'];
const PRINT_SITES = 'import site; print(*site.getsitepackages(), site.getusersitepackages(), sep="\\n")';

/** The real path of each link on the PATH that no earlier program of its name hides. */
function linksIn(folders: string[]): Map<string, string> {
  const [seen, links] = [new Set<string>(), new Map<string, string>()];
  for (const folder of folders) {
    for (const entry of attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      const real =
        entry.isSymbolicLink() && !seen.has(entry.name) && attempt(() => realpathSync.native(join(folder, entry.name)));
      if (real) links.set(entry.name, real);
      seen.add(entry.name);
    }
  }
  return links;
}

/** A .pth file lists folders. A finder of setuptools maps each package to its own folder. */
function importsOf(site: string): string[] {
  const names = attempt(() => readdirSync(site)) ?? [];
  const read = (pattern: RegExp) =>
    names.flatMap((name) => (pattern.test(name) && readIfPresent(join(site, name))) || []);
  const listed = read(/\.pth$/).flatMap((text) => text.split(/\r?\n/));
  const mapped = read(/^__editable__.*\.py$/).flatMap((text) =>
    [...text.matchAll(/'(\w+)': '([^']+)'/g)].flatMap(([, name, path = '']) =>
      basename(path) === name ? dirname(path) : [],
    ),
  );
  return [...listed, ...mapped].filter(isAbsolute).map(realPathOf);
}

/** A version manager hides its Python behind a script, so that one is asked. */
function sitesOfPython({ root, env }: Original, top: string): string[] {
  if (![root, top].some((folder) => PYTHON_MANIFESTS.some((name) => existsSync(join(folder, name))))) return [];
  const options = { cwd: root, env: { ...env, PYTHONSAFEPATH: '1' } };
  return runProgram('python3', ['-B', '-c', PRINT_SITES], options).stdout.split('\n').filter(isAbsolute);
}

export function installsOf(original: Original, top: string): Installs {
  const isInside = (path: string) => isWithin(top, path);
  const folders = (original.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  const links = linksIn(folders);
  const bins = [...folders, ...[...links.values()].map(dirname)].filter((folder) => basename(folder) === 'bin');
  const sites = [...new Set(bins)].flatMap((bin) =>
    globSync('python*/site-packages', { cwd: join(bin, '../lib'), onlyDirectories: true, absolute: true, deep: 2 }),
  );
  const outer = [...sites, ...sitesOfPython(original, top)].map(realPathOf).filter((site) => !isInside(site));
  const imports = [...new Set(outer)].map((site) => [site, importsOf(site).filter(isInside)] as const);
  return {
    programs: new Map([...links].filter(([, real]) => isInside(real))),
    imports: new Map(imports.filter(([, inside]) => inside.length > 0)),
  };
}

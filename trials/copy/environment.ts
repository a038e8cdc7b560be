import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { NO_AGENT } from '../../hooks/calling-agent.ts';
import { NESTED } from '../../hooks/programs.ts';
import { packageFile } from '../../lib/files/package-file.ts';
import { shellWord } from '../../lib/shell/quote.ts';
import type { Installs } from './installs.ts';
import type { Move } from './relocate.ts';
import { NO_REPOSITORY } from './repository.ts';
import { isWithin } from './walk.ts';

/** There `nextline` is this very one, and what was linked to the project is linked to the copy. */
function fillBin(bin: string, { programs }: Installs, move: Move): void {
  const command = [process.execPath, packageFile('dist/nextline.cjs')].map(shellWord).join(' ');
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, 'nextline'), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  for (const [name, file] of programs)
    if (name !== 'nextline') symlinkSync(move.placeOf(file) ?? file, join(bin, name));
}

/** These installers hard-link files from a store, and the project's own packages are links to the same files. */
function withoutHardLinks(folders: string[]): NodeJS.ProcessEnv {
  const usesPnpm = folders.some((folder) => existsSync(join(folder, 'pnpm-lock.yaml')));
  const method = 'clone-or-copy';
  const pnpm = usesPnpm && { npm_config_package_import_method: method, pnpm_config_package_import_method: method };
  return { ...pnpm, UV_LINK_MODE: 'copy', CONDA_ALWAYS_COPY: 'true' };
}

/** The environment of commands in a copy. If an agent, a hook or a verb started this process, they must not pass for a part of that. */
export function environmentIn(
  root: string,
  move: Move,
  installs: Installs,
  outer: NodeJS.ProcessEnv,
): NodeJS.ProcessEnv {
  const env = Object.fromEntries(Object.entries(outer).map(([name, value]) => [name, value && move.inText(value)]));
  const bin = join(dirname(move.to), 'bin');
  fillBin(bin, installs, move);
  const path = [bin];
  for (let folder = root; isWithin(move.to, folder); folder = dirname(folder))
    path.push(join(folder, 'node_modules/.bin'));
  const imports = [...installs.imports.values()].flat().flatMap((folder) => move.placeOf(folder) ?? []);
  if (imports.length > 0) {
    env.PYTHONPATH = [...new Set(imports), env.PYTHONPATH || []].flat().join(delimiter);
    path.push(join(root, '.venv/bin'));
  }
  const PATH = [...path, env.PATH].join(delimiter);
  return { ...env, ...withoutHardLinks([root, move.to]), ...NO_AGENT, ...NO_REPOSITORY, [NESTED]: undefined, PATH };
}

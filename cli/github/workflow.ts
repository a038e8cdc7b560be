import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { topOf } from '../../hooks/checkout.ts';
import { readText } from '../../lib/files/encoding.ts';
import { readIfPresent } from '../../lib/files/if-present.ts';
import { isObject, parseJson } from '../../lib/files/json.ts';
import { packageFile } from '../../lib/files/package-file.ts';
import type { Io } from '../io.ts';
import { writeFile } from '../writing.ts';

const INSTALLS = {
  'package-lock.json': 'npm ci',
  'pnpm-lock.yaml': 'corepack enable && pnpm install --frozen-lockfile',
  'yarn.lock': 'corepack enable && yarn install',
  'bun.lock': 'npm install -g bun && bun install --frozen-lockfile',
  'package.json': 'npm install',
};
const UNKNOWN_ACTION = 'OWNER/nextline@main';

/** The example workflow, for how this project installs and builds. `folder` is the config's, from the repository's top. */
export function workflowFor(top: string, folder: string): string {
  const places = [...new Set([folder, '.'])];
  const within = (place: string, command: string) => (place === '.' ? command : `cd '${place}' && ${command}`);
  const [install] = Object.entries(INSTALLS).flatMap(([file, command]) =>
    places.flatMap((place) => (existsSync(join(top, place, file)) ? within(place, command) : [])),
  );
  const manifest = parseJson(readIfPresent(join(top, folder, 'package.json')) ?? '');
  const builds = isObject(manifest) && isObject(manifest.scripts) && 'build' in manifest.scripts;
  const steps = [install, builds && within(folder, 'npm run build')].flatMap((run) =>
    run ? `      - run: ${run}\n` : [],
  );
  const installed = places
    .map((place) => join(place, 'node_modules/nextline'))
    .find((path) => existsSync(join(top, path)));
  const inputs = folder === '.' ? '' : `\n        with:\n          working-directory: ${JSON.stringify(folder)}`;
  return readText(packageFile('examples/github/nextline.yml'))
    .replace(/^ +- run: .*\n/m, () => steps.join('') || '      # Install what your tool needs here.\n')
    .replace('./node_modules/nextline', () => (installed ? `./${installed}` : UNKNOWN_ACTION) + inputs);
}

/** Writes the workflow that rehearses each pull request. One that is there stays. */
export function addWorkflow(root: string, io: Io): void {
  const top = topOf(root) ?? root;
  const path = join(top, '.github/workflows/nextline.yml');
  const name = relative(io.cwd(), path);
  if (existsSync(path)) return void io.stderr.write(`${name} is there already, and is left as it is.\n`);
  const text = workflowFor(top, relative(top, root) || '.');
  writeFile(name, text, io);
  if (text.includes(UNKNOWN_ACTION)) {
    io.stderr.write(
      `nextline is not installed in this project. In ${name}, replace ${UNKNOWN_ACTION} with the repository that you got it from, and a commit.\n`,
    );
  }
}

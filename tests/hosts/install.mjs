// Installs the pinned agent CLIs beside these tests, unless they are already there.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const here = (path) => new URL(path, import.meta.url);
const lock = readFileSync(here('package-lock.json'), 'utf8');
const installed = here('node_modules/.installed-lock');

if (!existsSync(installed) || readFileSync(installed, 'utf8') !== lock) {
  // The lock lacks some optional builds for other platforms, which `npm ci` would refuse. This keeps to it all the same.
  const words = ['install', '--no-save', '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', words, { cwd: here('.'), stdio: 'inherit' });
  writeFileSync(installed, lock);
}

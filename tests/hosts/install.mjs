// Installs the pinned agent CLIs beside these tests, unless they are already there.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const here = (path) => new URL(path, import.meta.url);
const lock = readFileSync(here('package-lock.json'), 'utf8');
const installed = here('node_modules/.installed-lock');

if (!existsSync(installed) || readFileSync(installed, 'utf8') !== lock) {
  execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: here('.'), stdio: 'inherit' });
  writeFileSync(installed, lock);
}

// Builds a checkout, also one that a package manager made from a git URL. Some of those come without the build's tools.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const npm = (words) =>
  execSync(`npm ${words} --global=false --ignore-scripts --no-audit --no-fund`, { stdio: 'inherit' });

const hasTools = existsSync('node_modules/esbuild');
if (!hasTools) npm('ci --include=dev');
npm('run -s build');
if (!hasTools) npm('prune --omit=dev');

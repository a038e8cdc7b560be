// Reading a history: beside ccusage on the same files, and at ten times the size.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, linkSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { analyze } from '../../dist/index.js';
import { inProject, medians, nextline, scratch, withMemory } from './measure.mjs';
import { ratioRow, row, time } from './table.mjs';

const remove = (path) => rmSync(path, { recursive: true, force: true });

/** The Claude Code sessions in a folder, since ccusage reads no others. */
async function sessionsIn(folder) {
  const { sessions } = await analyze([folder], { everySession: true });
  return [
    ...new Set(
      sessions.filter(({ host, file }) => host === 'claude' && file.endsWith('.jsonl')).map(({ file }) => file),
    ),
  ];
}

/** Lays the files out as Claude Code does, `times` over. On one disk that takes no room. */
function layOut(name, folder, files, times) {
  const root = scratch(name);
  remove(root);
  for (let copy = 0; copy < times; copy++) {
    for (const file of files) {
      const target = join(root, 'projects', String(copy), relative(folder, file));
      mkdirSync(dirname(target), { recursive: true });
      (statSync(file).dev === statSync(root).dev ? linkSync : copyFileSync)(file, target);
    }
  }
  return root;
}

function command(root, words, fromCache = false) {
  const cache = scratch(fromCache ? 'cache-kept' : 'cache-empty');
  const prepare = fromCache ? undefined : () => remove(cache);
  return { argv: nextline(...words, root, '--json'), env: { XDG_CACHE_HOME: cache }, prints: /"version"/, prepare };
}

function ccusage(root) {
  const program = inProject('scripts/bench/node_modules/.bin/ccusage');
  if (!existsSync(program))
    execFileSync('npm', ['install', '--no-package-lock', '--ignore-scripts'], { cwd: inProject('scripts/bench') });
  return {
    argv: [program, 'claude', 'daily', '--offline', '--json'],
    env: { CLAUDE_CONFIG_DIR: root },
    prints: /"totalTokens": *[1-9]/,
  };
}

const RUNS = {
  '`analyze`': { words: ['analyze'], large: true },
  '`analyze --hints`': { words: ['analyze', '--hints'], large: true },
  '`analyze --hints`, from the cache': { words: ['analyze', '--hints'], fromCache: true },
  '`audit`': { words: ['audit'], large: true },
  '`analyze --plain`': { words: ['analyze', '--plain'] },
  '`analyze --hints --plain`': { words: ['analyze', '--hints', '--plain'] },
};

export async function history(folder, { rounds, large }) {
  const files = await sessionsIn(folder);
  if (files.length === 0) throw new Error(`${folder} holds no Claude Code session, and ccusage reads no other.`);
  const megabytes = Math.round(files.reduce((sum, file) => sum + statSync(file).size, 0) / 1e6);
  row('the history', `${files.length} Claude Code files, ${megabytes} MB, in ${folder}`);

  const root = layOut('once', folder, files, 1);
  const runs = Object.entries(RUNS);
  const commands = runs.map(([name, { words, fromCache }]) => [name, command(root, words, fromCache)]);
  const times = medians({ ccusage: ccusage(root), ...Object.fromEntries(commands) }, rounds);
  for (const [name] of runs) ratioRow(name, times[name], times.ccusage, undefined, 'ccusage');

  const tenfold = large && layOut('tenfold', folder, files, 10);
  for (const [name, { words }] of large ? runs.filter(([, run]) => run.large) : []) {
    const { megabytes, seconds } = withMemory(command(tenfold, words));
    const figure = `${Math.round(megabytes)} MB; ${time(seconds)}, ${(seconds / times[name]).toFixed(1)} times as long`;
    row(`${name}, ten times the files`, figure, 'under 300 MB', megabytes < 300);
  }
  for (const name of ['once', 'tenfold', 'cache-kept', 'cache-empty']) remove(scratch(name));
}

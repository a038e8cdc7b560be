// npm run bench [-- --corpus <dir>] [-- --large]. docs/performance.md has the method and the figures.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { corpus } from './corpus.mjs';
import { inProject, medians, withMemory } from './measure.mjs';
import { repository } from './repository.mjs';

const { values: flags } = parseArgs({
  options: { corpus: { type: 'string' }, large: { type: 'boolean' }, rounds: { type: 'string', default: '3' } },
});
const rounds = Number(flags.rounds);
const node = process.execPath;
const scratch = (name) => inProject(`bench/.corpus/${name}`);
const nextline = (...args) => [node, inProject('dist/nextline.cjs'), ...args];
const analyze = (path) => ({ argv: nextline('analyze', path, '--json'), prints: /"totals"/ });
const time = (seconds) => (seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`);
const row = (work, figure, target = '', met = true) =>
  console.log(`| ${work} | ${figure} | ${target}${met ? '' : ', missed'} |`);
const ratioRow = (work, own, base, limit, against) =>
  row(
    work,
    `${time(own)}, ${(own / base).toFixed(2)} times ${against} (${time(base)})`,
    `at most ${limit}`,
    own / base <= limit,
  );

function againstPeers(root) {
  const ccusage = inProject('bench/node_modules/.bin/ccusage');
  if (!existsSync(ccusage))
    execFileSync('npm', ['install', '--no-package-lock', '--ignore-scripts'], { cwd: inProject('bench') });
  // The slash makes each tool follow a linked folder.
  const projects = `${join(root, 'projects')}/`;
  const commands = {
    own: analyze(projects),
    loop: { argv: [node, inProject('bench/bare-loop.mjs'), projects] },
    ccusage: { argv: [ccusage, 'claude', 'daily', '--offline', '--json'], env: { CLAUDE_CONFIG_DIR: root } },
    grep: { argv: ['grep', '-rci', 'next:', projects], accepts: [0, 1] },
  };
  return medians(commands, rounds);
}

const peers = ({ loop, ccusage, grep }) => `bare loop ${time(loop)}, ccusage ${time(ccusage)}, grep ${time(grep)}`;

function memoryRow(work, path) {
  const run = withMemory(analyze(path));
  row(
    `peak memory, ${work}`,
    `${Math.round(run.megabytes)} MB, in ${time(run.seconds)}`,
    'under 300 MB',
    run.megabytes < 300,
  );
  return run;
}

function ownFiles(folder) {
  const root = scratch('given');
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  symlinkSync(
    resolve(existsSync(join(folder, 'projects')) ? join(folder, 'projects') : folder),
    join(root, 'projects'),
  );
  const times = againstPeers(root);
  row('`analyze`', `${time(times.own)}; ${peers(times)}`);
  memoryRow('these files', join(root, 'projects'));
}

function throughput() {
  const every = corpus(scratch('every-1000'), { bytes: 1e9 });
  const all = againstPeers(every);
  row(
    '`analyze`, 1 GB, every file holding lines',
    `${time(all.own)}, ${(all.loop / all.own).toFixed(2)} times the speed of the bare loop; ${peers(all)}`,
    'at least 3',
    all.loop / all.own >= 3,
  );
  const some = againstPeers(corpus(scratch('quarter-1000'), { bytes: 1e9, markedEvery: 4 }));
  row(
    '`analyze`, 1 GB, one file in four',
    `${time(some.own)}, ${(some.ccusage / some.own).toFixed(2)} times the speed of ccusage; ${peers(some)}`,
    'at least 1',
    some.own <= some.ccusage,
  );

  const one = memoryRow('1 GB', every);
  memoryRow('a single 1 GB file', corpus(scratch('single-1000'), { bytes: 1e9, oneFile: true }));
  const tenth = medians(
    { small: analyze(corpus(scratch('every-100'), { bytes: 1e8 })), large: analyze(every) },
    rounds,
  );
  ratioRow('ten times the bytes', tenth.large, tenth.small, 11, '100 MB');
  const dense = (megabytes) =>
    analyze(corpus(scratch(`dense-${megabytes}`), { bytes: megabytes * 1e6, oneFile: true, lineShare: 1 }));
  const showings = medians({ small: dense(25), large: dense(250) }, rounds);
  ratioRow('ten times the showings, in one session', showings.large, showings.small, 11, 'a tenth');
  if (flags.large)
    ratioRow(
      'ten times the bytes, at 10 GB',
      memoryRow('10 GB', corpus(scratch('every-10000'), { bytes: 1e10 })).seconds,
      one.seconds,
      11,
      '1 GB',
    );
}

function startUp() {
  const cwd = repository(scratch('repository'));
  let session = 0;
  // A new session each time, because a prompt hook that has said its line has less to do.
  const hook = (fields, prints) => ({
    argv: nextline('hook', 'claude'),
    cwd,
    prints,
    input: () => JSON.stringify({ session_id: `s${fields.prompt ? session++ : ''}`, cwd, ...fields }),
  });
  const call = { tool_name: 'Bash', tool_input: { command: 'git status && npm test' }, tool_use_id: 't' };
  const times = medians(
    {
      bare: { argv: [node, '-e', '0'] },
      samples: { argv: nextline('analyze', inProject('transcripts')), prints: /13 of 13/ },
      quiet: hook({ hook_event_name: 'PreToolUse', ...call }, /^$/),
      prompt: hook({ hook_event_name: 'UserPromptSubmit', prompt: 'go' }, /next: /),
      verb: { argv: nextline('run', 'dev', 'demo'), cwd, prints: /dev ok/ },
    },
    20 * rounds,
  );
  ratioRow('`analyze` on the samples', times.samples, times.bare, 4, '`node -e 0`');
  ratioRow('a quiet tool event, with doors and trace', times.quiet, times.bare, 1.4, '`node -e 0`');
  ratioRow('the prompt hook, in 10,000 files', times.prompt, times.bare, 2.5, '`node -e 0`');
  ratioRow("a verb's overhead, in 10,000 files", times.verb, times.bare, 2.5, '`node -e 0`');
}

console.log(
  `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}\n\n| work | figure | target |\n| --- | --- | --- |`,
);
if (flags.corpus) ownFiles(flags.corpus);
else {
  throughput();
  startUp();
}

// npm run bench [-- --corpus <dir>] [-- --large] [-- --only history|page|hooks|copy]. docs/performance.md has the method and the figures.
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { copies } from './copies.mjs';
import { corpus } from './corpus.mjs';
import { history } from './history.mjs';
import { scratch } from './measure.mjs';
import { pages } from './page.mjs';
import { startUp } from './start-up.mjs';

const { values: flags } = parseArgs({
  options: {
    corpus: { type: 'string' },
    large: { type: 'boolean' },
    only: { type: 'string' },
    rounds: { type: 'string', default: '3' },
  },
});
const rounds = Number(flags.rounds);
const wanted = (part) => (flags.only ?? part) === part;

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
if (!flags.corpus) console.log('The history is generated. Give --corpus <dir> to measure real sessions.');
console.log('\n| work | figure | target |\n| --- | --- | --- |');
if (wanted('history') || wanted('page')) {
  const folder = flags.corpus ? resolve(flags.corpus) : corpus(scratch('generated'), { bytes: 5e8, markedEvery: 4 });
  if (wanted('history')) await history(folder, { rounds, large: flags.large });
  if (wanted('page')) await pages(folder, rounds);
}
if (wanted('hooks')) startUp(rounds);
if (wanted('copy')) copies(rounds);

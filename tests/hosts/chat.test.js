import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, brief, cli, folder } from '../support/files.js';
import { RECORDED, repliesPaidFor } from '../support/recorded.js';
import { playStory } from './chat-story.js';
import { DRIVERS, runSession } from './drivers.js';

const linesIn = (text) => new Set(text.match(/(?<=next: )\.\/reel [\w-]+/g));
const delivered = ({ showings }) =>
  new Set(showings.filter(({ verdict }) => verdict !== 'undelivered').map(({ text }) => text));

test.each(Object.entries(RECORDED))(
  'in the real %s, analyze finds the session, also while it runs, and just the lines that the model got',
  async (host, { format, history, stream, replies }) => {
    const home = realpathSync(folder());
    const live = join(home, 'live');
    const { root, env, stdout, requests } = await playStory(host, home, `node '${BIN}' analyze --json >'${live}' 2>&-`);
    const analyzed = (args, input) => JSON.parse(cli(['analyze', '--json', ...args], { cwd: root, env, input }).stdout);

    const found = analyzed([]);
    expect([Object.keys(found.formats), brief(found), found.problems]).toEqual([[format], history, []]);
    expect(repliesPaidFor(found)).toEqual([replies, replies]);
    const heard = linesIn(JSON.stringify(requests));
    // That one stands in a file that the agent only displayed.
    expect(heard.delete('./reel never')).toBe(true);
    expect(delivered(found)).toEqual(heard);

    const printed = analyzed(['-'], stdout);
    expect([brief(printed), printed.problems]).toEqual([stream, []]);
    expect(brief(JSON.parse(readFileSync(live, 'utf8'))).slice(0, 2)).toEqual(history.slice(0, 2));
  },
);

test.each(['300', '3000', undefined])(
  'in the real claude, with a BASH_MAX_OUTPUT_LENGTH of %s, what it cut was not delivered',
  async (limit) => {
    const rows = ['top', 'middle', 'end'].map((place) => `echo "next: ./reel ${place}-$3"`);
    const root = folder({ 'reel.sh': `${rows.join('; seq $1; ')}; exit $2\n` });
    const env = { PATH: process.env.PATH, HOME: folder(), ...(limit && { BASH_MAX_OUTPUT_LENGTH: limit }) };
    const calls = Object.entries({ short: 100, long: 1000, huge: 5000 }).flatMap(([size, count]) =>
      ['ok', 'failed'].map((outcome, exit) => `sh reel.sh ${count} ${exit} ${size}-${outcome}`),
    );
    const { main } = await runSession('claude', { root, env }, { main: calls.map(DRIVERS.claude.shell) });

    const found = JSON.parse(cli(['analyze', '--json', join(env.HOME, DRIVERS.claude.transcripts)]).stdout);
    expect(delivered(found)).toEqual(linesIn(main.at(-1)));
    expect(found.showings.find(({ text }) => text === './reel end-huge-ok').verdict).toBe('undelivered');
  },
);

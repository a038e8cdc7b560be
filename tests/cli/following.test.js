// A finding, from the report that names it to the comparison in which it is gone.
import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BEFORE, BIN, cli, folder, jsonl } from '../support/files.js';
import { fails, repeated, run, session } from '../support/session.js';

const refusal = (flag = '--stat') => fails(`reel diff ${flag}`, 2, `error: unknown option '${flag}'`);
const days = (day, count, steps) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`${day}/${at}.jsonl`, session(steps, { id: `${day}-${at}`, day })]),
  );
const [EARLY, LATE] = ['2026-03-01', '2026-03-08'];
const SPLIT = ['--split-at', '2026-03-05'];
const history = (later, count = 4, more = {}) =>
  folder({ ...days(EARLY, 4, [refusal(), run('reel diff')]), ...days(LATE, count, later), ...more });
const json = (cwd, ...args) => JSON.parse(cli([...args, '--json'], { cwd }).stdout);

describe('explain', () => {
  test("opens an audit's finding on its rows, also from a saved audit", () => {
    const cwd = history([run('make')]);
    const [{ id }] = json(cwd, 'audit', EARLY, '-o', 'saved.json').findings;
    const { stdout, flat } = cli(['explain', id.toUpperCase(), EARLY], { cwd });
    expect(flat).toContain('cost 4 sessions, 4 wasted calls; last seen 2026-03-01');
    expect(flat).toMatch(
      /2026-03-01\/3.jsonl:\d call reel diff --stat result .*unknown option.* then row 3, worked: reel diff/,
    );
    expect(cli(['explain', id, 'saved.json'], { cwd }).stdout).toBe(stdout);
  });

  test('opens a finding about lines on its showings, and a long one on the latest', () => {
    const cwd = folder({ 'a.jsonl': repeated(30) });
    const [{ id }] = json(cwd, 'analyze', '.').findings;
    const rows = (...flags) => cli(['explain', id, '.', ...flags], { cwd }).stdout.match(/^a\.jsonl:\d+$/gm);
    expect([rows().length, rows()[0], rows('--all').length]).toEqual([20, 'a.jsonl:22', 30]);
  });

  test('opens what was set aside, and --all lists it', () => {
    const cwd = folder(days(EARLY, 1, [refusal()]));
    const { findings, setAside } = json(cwd, 'audit', '.');
    expect(findings).toEqual([]);
    expect(cli(['audit', '.'], { cwd }).flat).toMatch(
      /too little to tell.*Set aside.*: 1 met in one session only.*audit \. --all $/,
    );
    expect(cli(['audit', '.', '--all'], { cwd }).flat).toContain(`${setAside[0].id} 1 met in one session only`);
    expect(cli(['explain', setAside[0].id, '.'], { cwd }).flat).toContain('set aside met in one session only');
  });

  test('--left-out shows the markers that the report counts', () => {
    const steps = [
      run('reel dev', 'next: reel strip'),
      run('reel strip'),
      run('npm test', 'FAIL a.test.js\n  Expected:\n  next: mill sift\nTests: 1 failed'),
    ];
    const cwd = folder({ 'a.jsonl': session(steps) });
    const [{ reason, row }] = json(cwd, 'analyze', '.').leftOut;
    expect(cli(['analyze', '.'], { cwd }).flat).toContain(`Left out: 1 marker that was only displayed: ${reason} (1).`);
    expect(cli(['explain', '--left-out', '.'], { cwd }).flat).toMatch(new RegExp(`a.jsonl:${row} text mill sift`));
    expect(cli(['explain', '--left-out', BEFORE]).flat).toContain('No marker was left out of 1 transcript.');
  });

  test.each([
    [[], 'Say what to explain'],
    [['0badf00d', BEFORE], 'No line or finding matches "0badf00d"'],
    [['--left-out', BEFORE, '--window', '3'], 'cannot be used with'],
  ])('%j is exit 2 with the cause', (args, cause) => {
    expect(cli(['explain', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});

describe('the config', () => {
  test('what explain offers to paste dismisses the finding everywhere, and it is counted', () => {
    const cwd = history([run('reel diff')]);
    const [{ id }] = json(cwd, 'audit', EARLY, '-o', 'saved.json').findings;
    const [snippet] = /^dismiss:\n.*/m.exec(cli(['explain', id, EARLY], { cwd }).stdout);
    writeFileSync(join(cwd, 'nextline.yaml'), snippet);
    expect(cli(['audit', EARLY], { cwd }).flat).toMatch(/No finding.*: 1 dismissed in the config/);
    expect(cli(['explain', id, EARLY], { cwd }).flat).toContain('dismissed in the config (not worth fixing)');
    expect(json(cwd, 'compare', '--audit', 'saved.json', LATE)).toMatchObject({ findings: [], dismissed: [id] });
  });

  test.each([
    [{}, []],
    [{ 'nextline.yaml': 'tools: { reel: [node tools/reel.js] }' }, ['reel']],
    [{ 'package.json': '\ufeff{"name":"@films/reel","bin":"./tools/reel.js"}' }, ['reel']],
    [{ 'package.json': '{"bin":{"reel":"tools/reel.js"}}' }, ['reel']],
    [{ 'package.json': '{"name":"reel"}' }, []],
  ])("%j names the user's tools, also from a folder below", (files, tools) => {
    const step = fails('node tools/reel.js diff --stat', 2, "error: unknown option '--stat'");
    const cwd = join(folder({ ...days(EARLY, 1, [step]), '.git/HEAD': '', ...files }), EARLY);
    const { settings, findings } = json(cwd, 'audit', '.');
    expect([settings.tools, findings.map(({ subject }) => subject)]).toEqual([tools, tools]);
  });
});

describe('compare --audit', () => {
  const sides = (cwd, ...args) =>
    json(cwd, 'compare', '--audit', ...args).findings.map(({ before, after, change }) => [before, after, change]);
  const ALL = { sessions: 4, of: 4 };

  test('a split, two folders and two saved audits all tell that a finding is gone', () => {
    const cwd = history([run('reel diff')]);
    const gone = [[ALL, { sessions: 0, of: 4 }, 'gone']];
    expect(sides(cwd, '.', ...SPLIT)).toEqual(gone);
    expect(sides(cwd, EARLY, LATE)).toEqual(gone);
    for (const day of [EARLY, LATE]) cli(['audit', day, '-o', `${day}.json`], { cwd });
    expect(sides(cwd, `${EARLY}.json`, `${LATE}.json`)).toEqual(gone);
  });

  test('sessions that never ran the program are no chance to meet it', () => {
    expect(sides(history([run('make')], 20), '.', ...SPLIT)).toEqual([[ALL, { sessions: 0, of: 0 }, 'unknown']]);
  });

  test('transcripts are narrowed as the saved audit beside them was', () => {
    const cwd = history([run('reel diff'), fails('mill grind --fine', 2, "error: unknown option '--fine'")]);
    cli(['audit', EARLY, '--program', 'reel', '-o', 'saved.json'], { cwd });
    expect(sides(cwd, 'saved.json', LATE).map(([, , change]) => change)).toEqual(['gone']);
  });

  test('each format tells it', () => {
    const cwd = history([run('reel diff'), refusal('--raw')]);
    const { flat } = cli(['compare', '--audit', '.', ...SPLIT, '-o', 'c.md', '-o', 'c.csv'], { cwd });
    expect(flat).toMatch(/2 findings: 1 new, 1 gone.*New .* 0 of 4 4 of 4 .*--raw.*Gone .* 4 of 4 0 of 4 .*--stat/);
    expect(flat).toMatch(/next: nextline explain \w{8} \. --since 2026-03-05 $/);
    expect(readFileSync(join(cwd, 'c.md'), 'utf8')).toMatch(/### Gone[^#]*\| 4 of 4 \| 0 of 4 \|/);
    expect(readFileSync(join(cwd, 'c.csv'), 'utf8')).toContain(',refused,reel,gone,4,4,0,4,');
  });

  test.each([
    [['--audit', EARLY, LATE, '--by', 'day'], 'cannot be used with'],
    [['--audit', EARLY, LATE, '--hints'], 'cannot be used with'],
    [['--audit', 'lines.json', LATE], 'lines.json is a report on lines'],
    [['audit.json', LATE], 'audit.json is a saved audit. Add --audit'],
    [['--audit', 'audit.json', 'audit.json', '--window', '3'], '--window cannot be used on'],
    [['--audit', 'audit.json', LATE, '--since', '7d'], '--since cannot be used on'],
  ])('%j is exit 2 with the cause', (args, cause) => {
    const stored = (name) => readFileSync(new URL(`../fixtures/stored/${name}`, import.meta.url));
    const cwd = history([run('make')], 1, {
      'audit.json': stored('audit-1.json'),
      'lines.json': stored('report-1.json'),
    });
    expect(cli(['compare', ...args], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});

describe('the closing line', () => {
  const lineOf = ({ stdout }) => /\nnext: (.*)\n$/.exec(stdout)?.[1];

  test('runs as printed, with awkward paths and the flags of the run, and each chain comes to an end', () => {
    const steps = [...Array(4).fill(run('reel dev', 'then: reel strip')), refusal()];
    const cwd = folder({ "it's $HOME/a.jsonl": session(steps), '-b.jsonl': session(steps, { id: 'b' }), 'bin/x': '' });
    symlinkSync(BIN, join(cwd, 'bin/nextline'));
    const env = { PATH: `${cwd}/bin:${process.env.PATH}`, HOME: cwd };
    const chainFrom = (command) => {
      const result = spawnSync('sh', ['-c', command], { cwd, env, encoding: 'utf8' });
      expect([command, result.status, result.stderr]).toEqual([command, 0, '']);
      return [command.split(' ')[1], ...(lineOf(result) ? chainFrom(lineOf(result)) : [])];
    };
    const given = `--marker 'then:' --since 2026-01-01 -- "it's \\$HOME" -b.jsonl`;
    expect(chainFrom(`nextline analyze ${given}`)).toEqual(['analyze', 'explain']);
    expect(chainFrom(`nextline audit ${given}`).slice(0, 2)).toEqual(['audit', 'explain']);
  });

  test('uses npx where only the project has nextline', () => {
    const cwd = folder({ 'a.jsonl': repeated(4), 'node_modules/.bin/nextline': '' });
    const env = { PATH: join(cwd, 'node_modules/.bin') };
    expect(lineOf(cli(['analyze', 'a.jsonl'], { cwd, env }))).toMatch(/^npx nextline explain \w{8} a\.jsonl$/);
  });

  test('is left out where it could not run, and of every report file', () => {
    expect(lineOf(cli(['analyze', '-'], { input: jsonl(repeated(4)) }))).toBeUndefined();
    const cwd = folder({ 'a\nb.jsonl': repeated(4), 'c.jsonl': repeated(4) });
    expect(lineOf(cli(['analyze', 'a\nb.jsonl'], { cwd }))).toBeUndefined();
    const { stdout } = cli(['analyze', 'c.jsonl', '--json', '-o', 'r.csv', '-o', 'r.md'], { cwd });
    for (const text of [stdout, ...['r.csv', 'r.md'].map((name) => readFileSync(join(cwd, name), 'utf8'))])
      expect(text).not.toMatch(/^next:/m);
  });
});

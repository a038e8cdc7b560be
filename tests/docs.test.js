import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfig } from '../config/load.ts';
import { parseCommandLine } from '../shell/parse.ts';
import { analyzeOne, cli, folder, ROOT, verdicts } from './support/files.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const manual = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const pages = ['README.md', 'transcripts/README.md', 'examples/film/README.md', ...manual];
const blocks = (language) =>
  pages.flatMap((page) =>
    [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(([, text]) => [page, text]),
  );

const commands = blocks('sh').flatMap(([page, text]) =>
  parseCommandLine(text)
    .commands.filter(({ program }) => program === 'nextline')
    .map(({ args }) => [page, args.map((arg) => arg.text)]),
);

test.each(commands)('in %s, `nextline %j` uses a command and flags that exist', (_, [command, ...args]) => {
  const { stdout } = cli([command, '--help']);
  expect(stdout).toContain(`Usage: nextline ${command}`);
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  for (const flag of own.filter((arg) => /^-./.test(arg))) expect(stdout).toMatch(new RegExp(` ${flag}[ ,]`));
});

test.each(commands.filter(([, args]) => args.some((arg) => arg.startsWith('transcripts/'))))(
  'in %s, `nextline %j` runs on the samples',
  (_, args) => {
    expect(cli(args, { cwd: ROOT })).toMatchObject({ status: 0, stderr: '' });
  },
);

test.each(blocks('yaml'))('a config in %s is valid', (_, text) => {
  expect(Object.keys(loadConfig(join(folder({ 'nextline.yaml': text }), 'nextline.yaml')))).not.toEqual([]);
});

test('the workflow in the docs is the example that actionlint checks', () => {
  expect(blocks('yml')).toEqual([['docs/check.md', read('examples/github/nextline.yml')]]);
});

test('the example of a timeline is read as followed', async () => {
  expect(verdicts(await analyzeOne(blocks('jsonl')[0][1]))).toEqual(['followed']);
});

test('the example of the library runs', () => {
  const [, code] = blocks('js').find(([page]) => page === 'docs/reports.md');
  expect(
    spawnSync(process.execPath, ['--input-type=module'], { cwd: ROOT, input: code, encoding: 'utf8' }).stdout,
  ).toMatch(/^better true\n## nextline/);
});

test('every link leads to a file and a heading, and the README lists every page', () => {
  const anchors = (text) =>
    [...text.matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\(([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(ROOT, target)) && (!anchor || anchors(read(target)).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
  expect(manual.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});

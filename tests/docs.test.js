import { exec, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadConfig } from '../config/load.ts';
import { parseCommandLine } from '../lib/shell/parse.ts';
import { removeProjects } from './hooks/project.js';
import { analyzeOne, cli, folder, ROOT, verdicts } from './support/files.js';
import { blocksOf, firstBlock, PAGES, read, sceneOf } from './support/pages.js';

afterAll(removeProjects);

/** readme.test.js and trials/walkthrough.test.js follow these from top to bottom. */
const FOLLOWED_ELSEWHERE = ['README.md', 'docs/trial.md'];

/** Commands that need the clone, another program, a login or GitHub. Only their flags are checked. */
const NOT_RUN = /^(?:npm|pi|sqlite3|nextline comment) |^nextline trial$| opencode\.db/;

/** Commands that their page shows failing. */
const FAILING = [/rehearse .*-- \.\/notes build/, /--config stateless\.yaml/];

/** How the `text` blocks start that nextline does not print here. */
const NOT_OUTPUT = {
  'docs/architecture.md': ['vendors/<name>/'],
  'docs/compare.md': ['side    runs'], // From a published benchmark, which the project does not hold.
  'docs/teams.md': ['verdict: fail'],
  'docs/lines.md': ['next: reel strip'],
};

const blocks = (language, pages = PAGES) => pages.flatMap(blocksOf).filter((block) => block.language === language);
const commandsOf = (page) =>
  blocks('sh', [page])
    .filter(({ text }) => !text.startsWith('#!'))
    .flatMap(({ text }) => text.trim().split('\n'))
    .map((row) => row.replace(/ +# .*/, '').replace(/^npx (?=nextline)/, ''));
const flat = (text) => text.replace(/\d+\.\ds\)/g, 'SECONDS)').replace(/\s+/g, ' ');

const withExamples = PAGES.filter(
  (page) => !FOLLOWED_ELSEWHERE.includes(page) && commandsOf(page).length + blocks('text', [page]).length > 0,
);

test.concurrent.for(withExamples)('the commands of %s run, and print what it shows', async (page, { expect }) => {
  const { project, afterwards } = sceneOf(page);
  const shell = (command) =>
    new Promise((resolve) =>
      exec(command, { cwd: project.root, env: project.env }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, output: stdout + stderr }),
      ).stdin.end(),
    );
  const printed = [];
  for (const command of commandsOf(page).filter((each) => !NOT_RUN.test(each))) {
    // With no terminal, there is nobody to answer a trial's question.
    const { status, output } = await shell(command.replace(/^nextline trial (?=--out)/, '$&--yes '));
    expect(status, `${command}\n${output}`).toBe(FAILING.some((pattern) => pattern.test(command)) ? 1 : 0);
    printed.push(output);
  }
  printed.push(...(await afterwards(project, shell)));
  // A row of one ellipsis stands for rows that the page leaves out.
  for (const { text } of blocks('text', [page]))
    if (!NOT_OUTPUT[page]?.some((start) => text.startsWith(start)))
      for (const part of text.split(/^…$/m)) expect(flat(printed.join('\n'))).toContain(flat(part).trim());
});

const notRun = PAGES.flatMap(commandsOf)
  .filter((command) => NOT_RUN.test(command))
  .flatMap((command) => parseCommandLine(command).commands.filter(({ program }) => program === 'nextline'))
  .map(({ args }) => [args.map(({ text }) => text)]);

test.each(notRun)('`nextline %j` uses a command and flags that exist', ([command, ...args]) => {
  const { stdout } = cli([command, '--help']);
  expect(stdout).toContain(`Usage: nextline ${command}`);
  for (const flag of args.filter((arg) => /^-./.test(arg))) expect(stdout).toMatch(new RegExp(` ${flag}[ ,]`));
});

test.each(blocks('yaml'))('a config in $page is valid', ({ text }) => {
  expect(Object.keys(loadConfig(join(folder({ 'nextline.yaml': text }), 'nextline.yaml')))).not.toEqual([]);
});

test('the workflow in the docs is the example that actionlint checks', () => {
  expect(blocks('yml')).toMatchObject([{ page: 'docs/gate.md', text: read('examples/github/nextline.yml') }]);
});

test('the example of a timeline is read as followed', async () => {
  expect(verdicts(await analyzeOne(firstBlock('docs/formats.md', 'jsonl')))).toEqual(['followed']);
});

test('the example of the library runs', () => {
  const options = { cwd: ROOT, input: firstBlock('docs/reports.md', 'js'), encoding: 'utf8' };
  expect(spawnSync(process.execPath, ['--input-type=module'], options).stdout).toMatch(/^better true\n## nextline/);
});

test('what is said of the runs of a real model is what compare finds', () => {
  const { stdout } = cli(['compare', 'transcripts/before', 'transcripts/after'], { cwd: ROOT });
  const [, ...figures] = /^overall +(\d+ of \d+) -> (\d+ of \d+) .* (\d+ of \d+) -> (\d+ of \d+)/m.exec(stdout);
  const repeats = `${figures[0]} times before, and ${figures[1]} times after`;
  expect(flat(read('README.md'))).toContain(repeats);
  expect(flat(read('transcripts/README.md'))).toContain(
    `${repeats}. Lines were followed ${figures[2]} times before and ${figures[3]} times after`,
  );
  expect(stdout).toContain('Conclusion: better');
});

test('the scripts, source files and packed file that the pages name are those of the project', () => {
  const { scripts, version } = JSON.parse(read('package.json'));
  const named = (pattern) => PAGES.flatMap((page) => read(page).match(pattern) ?? []);
  expect(Object.keys(scripts)).toEqual(expect.arrayContaining(named(/(?<=npm run )(?!publish)[\w:]+/g)));
  expect(new Set(named(/(?<=nextline-)[\d.]+(?=\.tgz)/g))).toEqual(new Set([version]));
  const paths = named(/(?<=`)(?:analyzer|vendors|hooks|config|scripts|tests|trials|reports|cli)\/[\w./-]+(?=`)/g);
  expect(paths.length).toBeGreaterThan(10);
  expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test('every link leads to a file and a heading, and the README lists every page', () => {
  const anchors = (text) =>
    [...text.matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(ROOT, target)) && (!anchor || anchors(read(target)).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
  expect(PAGES.filter((page) => page.startsWith('docs/') && !read('README.md').includes(`(${page})`))).toEqual([]);
});

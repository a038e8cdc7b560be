// The config that `nextline init` writes: examples/pull-request, fitted to the project.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../lib/files/encoding.ts';
import { parseJson } from '../lib/files/json.ts';
import { packageFile } from '../lib/files/package-file.ts';
import { object, string } from '../vendors/fields.ts';
import { attempt } from './state/store.ts';

interface Sign {
  /** Any one of these. */
  files: string[];
  holds?: RegExp;
}

/** What runs a package's test script, by its lock file. */
const SCRIPT_RUNNERS = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun run', 'bun.lockb': 'bun run' };

/** What starts a program in a Python project's own environment. */
const PYTHONS = {
  'uv.lock': 'uv run python',
  'poetry.lock': 'poetry run python',
  'pdm.lock': 'pdm run python',
  '.venv/bin/python': '.venv/bin/python',
};

const PYTHON_FILES = ['pyproject.toml', 'setup.cfg', 'setup.py', 'tox.ini', 'requirements.txt', 'requirements-dev.txt'];

/** The first that fits gives the test command. `{python}` is filled from the table above. */
const KINDS: [Sign, command: string][] = [
  [{ files: ['Cargo.toml'] }, 'cargo test'],
  [{ files: ['go.mod'] }, 'go test ./...'],
  [{ files: ['manage.py'] }, '{python} manage.py test'],
  [{ files: [...PYTHON_FILES, 'pytest.ini', 'conftest.py', 'tests/conftest.py'] }, '{python} -m pytest'],
  [{ files: ['gradlew'] }, './gradlew test'],
  [{ files: ['pom.xml'] }, 'mvn test'],
  [{ files: ['mix.exs'] }, 'mix test'],
  [{ files: ['deno.json', 'deno.jsonc'] }, 'deno test'],
  [{ files: ['Makefile'], holds: /^test\s*:/m }, 'make test'],
];

function testCommand(root: string): string | undefined {
  const textIn = (file: string) => attempt(() => readText(join(root, file))) ?? '';
  const has = (file: string) => existsSync(join(root, file));
  const chosen = (table: Record<string, string>) => Object.entries(table).find(([file]) => has(file))?.[1];

  // A project of any kind may have a package.json, if only to install nextline. The script of `npm init` only fails.
  const script = string(object(object(parseJson(textIn('package.json'))).scripts).test);
  if (script && !script.includes('no test specified')) return `${chosen(SCRIPT_RUNNERS) ?? 'npm'} test`;
  const [, command] =
    KINDS.find(([{ files, holds }]) => files.some((file) => holds?.test(textIn(file)) ?? has(file))) ?? [];
  return command?.replace('{python}', chosen(PYTHONS) ?? 'python3');
}

/** The verb and the stage that need a test command. */
const TEST_BLOCKS = /^(?:verbs:\n(?: .*\n)+| {2}- name: tests\n(?: {4}.*\n)+)/gm;

const withoutTests = (starter: string) =>
  starter
    .replace(TEST_BLOCKS, (block) => block.replace(/^(?=.)/gm, '# '))
    .replace(
      '# verbs:',
      '# No test command was found. Put yours here, and take the # off this verb and the stage "tests".\n$&',
    )
    .replace('npm test', './run-the-tests');

/** The first config of the project in `root`. `cli` is how an agent calls nextline there. */
export function starterFor(root: string, cli: string): string {
  const example = readText(packageFile('examples/pull-request/nextline.yaml'));
  const command = testCommand(root);
  const starter = command ? example.replace('npm test', command) : withoutTests(example);
  if (cli === 'nextline') return starter;
  return starter
    .replace(/^# cli:.*/m, `cli: ${cli}`)
    .replace(/(?<=(?:next|fix): |`|^# {3})nextline /gm, `${cli} `)
    .replace('programs: [git', `$&, ${cli.split(' ')[0]}`);
}

/** The first config of a project whose own code gives the step. A starter's stages would talk over it. */
export const starterForOwnStep = (cli: string): string =>
  [
    '# Your own code gives the step, with `after --next`. To have the hooks ask for it anew, name a command:',
    '# step: { run: sh step.sh }',
    `cli: ${cli}`,
    '',
  ].join('\n');

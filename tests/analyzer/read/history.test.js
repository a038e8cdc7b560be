import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli, fixture, folder, jsonl } from '../../support/files.js';
import { codex, copilot, droid, geminiDocument, pi, STORY } from '../../support/formats.js';
import { run, session } from '../../support/session.js';
import { database } from '../../support/sqlite.js';

const base = realpathSync(folder());
const [main, tree, other] = ['shop', 'elsewhere/fix', 'shop-two'].map((name) => join(base, name));
for (const each of [join(main, 'src'), other]) mkdirSync(each, { recursive: true });
const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=dev', '-c', 'user.email=dev@example.com', ...args], {
    cwd: main,
    env: { PATH: process.env.PATH, HOME: base },
    stdio: 'ignore',
  });
git('init');
git('commit', '--allow-empty', '-m', 'Start');
git('worktree', 'add', tree);

const slug = (path) => path.replace(/[^a-z0-9]/gi, '-');
const movedTo = (cwd, rows) => jsonl(rows).replaceAll('"/p"', JSON.stringify(cwd));
const recorded = (path, cwd) => readFileSync(fixture(`recorded/${path}`), 'utf8').replaceAll('/home/dev/project', cwd);
const QWEN_CHATS = 'qwen/home/.qwen/projects/-home-dev-project/chats';
const qwen = (cwd) => recorded(`${QWEN_CHATS}/${readdirSync(fixture(`recorded/${QWEN_CHATS}`))[0]}`, cwd);
const opencode = (cwd) => database(recorded('opencode/opencode.sql', cwd));
const gemini = (under) => (cwd) => ({
  [`${under}/tmp/shop/.project_root`]: cwd,
  [`${under}/tmp/shop/chats/a.json`]: JSON.stringify(geminiDocument(STORY)),
});
const claude = (cwd) =>
  session(
    STORY.map((call) => run(...call)),
    { cwd },
  );

/** The format, the files of a session that started in `cwd` by their paths from the home folder, and variables. */
const PLACES = {
  'Claude Code': ['claude', (cwd) => ({ [`.claude/projects/${slug(cwd)}/a.jsonl`]: claude(cwd) })],
  'Claude Code under CLAUDE_CODE_PROJECT_DIR_NAME': [
    'claude',
    (cwd) => ({ '.claude/projects/work/a.jsonl': claude(cwd) }),
  ],
  'Factory Droid': ['droid', (cwd) => ({ '.factory/sessions/x/a.jsonl': movedTo(cwd, droid(STORY)) })],
  'OpenCode 2': [
    'opencode-db',
    (cwd) => ({ '.local/share/opencode/opencode.db': database(recorded('opencode-2/opencode.sql', cwd)) }),
  ],
  Codex: [
    'codex',
    (cwd) => ({
      '.codex/sessions/a.jsonl': movedTo(
        cwd,
        codex([{ name: 'shell', arguments: '{"command":"reel new"}' }, [STORY[0][1]]]),
      ),
    }),
  ],
  'Gemini CLI': ['gemini', gemini('.gemini')],
  'Gemini CLI in its sandbox': ['gemini', gemini('.cache/.gemini')],
  'Copilot CLI': ['copilot', (cwd) => ({ '.copilot/session-state/a/events.jsonl': movedTo(cwd, copilot(STORY)) })],
  OpenCode: ['opencode-db', (cwd) => ({ '.local/share/opencode/opencode.db': opencode(cwd) })],
  'OpenCode under OPENCODE_DB': [
    'opencode-db',
    (cwd) => ({ '.local/share/opencode/mine.sqlite': opencode(cwd) }),
    { OPENCODE_DB: 'mine.sqlite' },
  ],
  pi: ['pi', (cwd) => ({ '.pi/agent/sessions/x/a.jsonl': movedTo(cwd, pi(STORY)) })],
  'pi under PI_CODING_AGENT_SESSION_DIR': [
    'pi',
    (cwd) => ({ 'mine/a.jsonl': movedTo(cwd, pi(STORY)) }),
    { PI_CODING_AGENT_SESSION_DIR: '~/mine' },
  ],
  'pi in a folder inside its usual one': [
    'pi',
    (cwd) => ({ '.pi/agent/sessions/x/a.jsonl': movedTo(cwd, pi(STORY)) }),
    { PI_CODING_AGENT_SESSION_DIR: '~/.pi/agent/sessions/x' },
  ],
  'Qwen Code': ['qwen', (cwd) => ({ [`.qwen/projects/${slug(cwd)}/chats/a.jsonl`]: qwen(cwd) })],
};

const analyzed = (cwd, HOME, env, ...flags) => cli(['analyze', '--json', ...flags], { cwd, env: { HOME, ...env } });

describe.each(Object.entries(PLACES))('with no path, a session of %s', (_, [format, filesOf, env]) => {
  test('is found in another worktree of the project', () => {
    const { stdout, stderr } = analyzed(join(main, 'src'), folder(filesOf(tree)), env);
    const { formats, showings, problems } = JSON.parse(stdout);
    expect([formats, showings[0].source, problems]).toEqual([{ [format]: 1 }, 'reel new', []]);
    expect(stderr).toContain(`${main} and 1 other worktree`);
  });

  test('is left out in a project with a like name', () =>
    expect(analyzed(main, folder(filesOf(other)), env).stderr).toContain('No agent history was found'));
});

test('the sessions of the main tree are found from a worktree, and without git its own still are', () => {
  const home = folder({ ...PLACES['Claude Code'][1](main), ...PLACES.pi[1](tree) });
  expect(JSON.parse(analyzed(tree, home).stdout).formats).toEqual({ claude: 1, pi: 1 });
  expect(JSON.parse(analyzed(tree, home, { PATH: '' }).stdout).formats).toEqual({ pi: 1 });
});

test("of OpenCode's one database each project gets its own sessions, also from the cache", () => {
  const moved = `update session set directory = '${other}', parent_id = null where parent_id not null`;
  const home = folder({
    '.local/share/opencode/opencode.db': database(recorded('opencode/opencode.sql', main) + moved),
  });
  const count = (...args) => JSON.parse(analyzed(...args).stdout).showings.length;
  expect([count(main, home), count(other, home), count(main, home, {}, '--all-projects')]).toEqual([4, 1, 5]);
});

test('a database that cannot be read is reported, and not taken for that of other projects', () => {
  const home = folder({ ...PLACES.pi[1](main), '.local/share/opencode/opencode.db': opencode(main).subarray(0, 5000) });
  expect(JSON.parse(analyzed(main, home).stdout).problems).toMatchObject([
    { message: expect.stringContaining('malformed') },
  ]);
});

test("Claude Code's folder is found where it composed the accents of the path", () => {
  const root = join(base, 'cafe\u0301');
  mkdirSync(root);
  const home = folder(PLACES['Claude Code'][1](root.normalize('NFC')));
  expect(JSON.parse(analyzed(root, home).stdout).formats).toEqual({ claude: 1 });
});

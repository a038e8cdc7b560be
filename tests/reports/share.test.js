import { expect, test, vi } from 'vitest';
import { homeHider } from '../../lib/text/home.ts';
import { published, shared } from '../../reports/share.ts';

test.each([
  ['cat /home/ana/shop/a.md', 'cat ~/shop/a.md'],
  ['cd "/Users/ana.b" && ls', 'cd "~" && ls'],
  ['../../home/ana/a.jsonl:4', '~/a.jsonl:4'],
  ['PATH=/root/bin:/var/home/bo/bin cc -I/home/bo/inc', 'PATH=~/bin:~/bin cc -I~/inc'],
  ['open file:///Users/ana/a.html', 'open file://~/a.html'],
  [String.raw`type C:\Users\Ana Lee\a.txt`, String.raw`type ~\a.txt`],
  [String.raw`"c:\\users\\ana\\a.txt"`, String.raw`"~\\a.txt"`],
  ['ls /mnt/c/Users/ana/shop /c/Users/ana', 'ls ~/shop ~'],
  ['/home/ana/.claude/projects/-home-ana-shop/a.jsonl', '~/.claude/projects/~-shop/a.jsonl'],
  ['sessions/--Users-ana-shop--/a.jsonl', 'sessions/~-shop--/a.jsonl'],
  ['-home-ana-shop/a.jsonl', '~-shop/a.jsonl'],
  ['projects/C--Users-ana-shop/a.jsonl', 'projects/~-shop/a.jsonl'],
])('the home folder goes from %s', (text, hidden) => expect(homeHider()(text)).toBe(hidden));

test.each([
  'src/home/page.ts',
  './home/page.ts',
  'https://example.com/home/news',
  'reel --home-dir x',
  '/rootfs/bin',
  'ls /home',
])('%s names no home folder', (text) => expect(homeHider()(text)).toBe(text));

test("the user's own home folder goes wherever it lies, and its neighbour stays", () => {
  vi.stubEnv('HOME', '/data/people/ana');
  const hidden = homeHider()('/data/people/ana/x/-data-people-ana-shop /data/people/anatol');
  vi.unstubAllEnvs();
  expect(hidden).toBe('~/x/~-shop /data/people/anatol');
});

test("a session's folder tells where a name with a dash ends", () => {
  const sessions = [{ file: 'p/-home-mary-ann-shop/a.jsonl', project: '/home/mary-ann/shop', title: 'My plan' }];
  expect(published({ sessions })).toEqual({ sessions: [{ file: 'p/~-shop/a.jsonl', project: '~/shop', title: null }] });
});

test.each([
  ["cat > a <<'EOF'\nprivate\nEOF", 'cat > a <<…'],
  ['reel note <<-END private', 'reel note <<…'],
  ['reel note <<< "private"', 'reel note <<…'],
  ["reel note @'\nprivate\n'@", 'reel note @…'],
  ['reel note <file> < in.txt', 'reel note <file> < in.txt'],
])('sharing %j leaves %j', (following, left) => expect(shared({ following })).toEqual({ following: left }));

test('a sentence goes on after the here-document that it quotes', () => {
  expect(shared({ fix: 'Run `cat <<EOF private` first.' }).fix).toBe('Run `cat <<…` first.');
});

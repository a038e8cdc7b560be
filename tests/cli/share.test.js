import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, folder } from '../support/files.js';
import { fails, prompt, run, session } from '../support/session.js';

const STEPS = [
  prompt('PRIVATE-PROMPT'),
  ...Array(4).fill(
    run('reel dev /home/zora-ann/shop/a.html', 'PRIVATE-OUTPUT\nnext: reel strip /home/zora-ann/shop/a.html'),
  ),
  fails("reel note --long <<'EOF'\nPRIVATE-DOCUMENT\nEOF", 2, "error: unknown option '--long'"),
  run("reel note <<'EOF'\nPRIVATE-DOCUMENT\nEOF"),
];
const PRIVATE = ['PRIVATE-PROMPT', 'PRIVATE-OUTPUT', 'PRIVATE-DOCUMENT', 'zora'];
const FILES = Object.fromEntries(
  ['a', 'b'].map((id) => [`in/-home-zora-ann-shop/${id}.jsonl`, session(STEPS, { id, cwd: '/home/zora-ann/shop' })]),
);

/** What a command prints, and what it writes in each format. */
function reportsOf(args, formats) {
  const cwd = folder(FILES);
  const { stdout } = cli([...args, ...formats.flatMap((format) => ['-o', `r.${format}`])], { cwd });
  const written = formats.map((format) => [format, readFileSync(join(cwd, `r.${format}`), 'utf8')]);
  return { stdout, ...Object.fromEntries(written) };
}
const leaksOf = (text) => PRIVATE.filter((word) => text.includes(word));
const FORMATS = ['html', 'md', 'csv', 'json'];

test.each([
  [['analyze', 'in'], FORMATS],
  [['analyze', 'in', '--json'], []],
  [['audit', 'in', '--all'], FORMATS],
  [['compare', 'in', 'in'], FORMATS],
  [['compare', '--audit', 'in', 'in'], FORMATS],
  [
    ['check', 'in'],
    [...FORMATS, 'xml'],
  ],
  [['explain', 'reel dev', 'in'], []],
])('%j --share holds nothing private in any format', (args, formats) => {
  for (const [format, text] of Object.entries(reportsOf([...args, '--share'], formats)))
    expect([format, text.includes('reel'), leaksOf(text)]).toEqual([format, true, []]);
});

test('without --share a report is whole, but Markdown holds no prompt and no home path', () => {
  const { json, md } = reportsOf(['analyze', 'in'], ['json', 'md', 'html']);
  expect(leaksOf(json)).toEqual(PRIVATE);
  expect(md).toContain('reel strip ~/shop/a.html');
  expect([md, reportsOf(['audit', 'in'], ['md']).md].join()).not.toMatch(/PRIVATE-PROMPT|zora/);
});

import { describe, expect, test } from 'vitest';
import { analyzeOne, brief, verdicts } from '../../support/files.js';
import { codex, STORY } from '../../support/formats.js';

const FOLLOWED = ['reel new | reel dev a/p.html | followed'];
const [[NEW, LINE], [DEV]] = STORY;

describe('Codex code mode', () => {
  const call = (cmd) => `tools.exec_command({ cmd: ${JSON.stringify(cmd)} })`;
  const follow = [`text(await ${call(DEV)})`, ['ok']];

  test.each([
    [
      'prints the result object, cut in the middle',
      [`text(await ${call(NEW)})`, [`{"exit_code":0,"output":"a\\…9 tokens truncated…\\nnext: ${DEV}\\n"}`]],
    ],
    [
      'runs commands in parallel',
      [`(await Promise.all([${call('cat x')}, ${call(NEW)}])).forEach((r) => text(r.output))`, ['next: reel no', LINE]],
    ],
    ['prints all outputs as one', [`text((await ${call('ls')}).output + (await ${call(NEW)}).output)`, [`x\n${LINE}`]]],
    [
      'builds commands from literals',
      // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the script's source
      ['const p = "reel"; for (const v of ["new"]) text(await tools.exec_command({ cmd: `${p} ${v}` }))', [LINE]],
    ],
    [
      'computes a command that Codex recorded',
      ['text(await tools.exec_command({ cmd: pick() }))', [LINE], [[NEW, LINE]]],
    ],
    [
      'names a command in a branch not taken',
      [`text(await ${call(NEW)}); if (no) await ${call('reel other')}`, [LINE], [[NEW, LINE]]],
    ],
    [
      'prints its output inside an object',
      [`text({ a: (await ${call(NEW)}).output })`, [JSON.stringify({ a: LINE })], [[NEW, LINE]]],
    ],
    ['prints its output as JSON', [`text(JSON.stringify((await ${call(NEW)}).output))`, [JSON.stringify(LINE)]]],
    [
      'prints a label before its output',
      [`text("out=" + (await ${call(NEW)}).output)`, [`out=next: ${DEV}`], [[NEW, `next: ${DEV}`]]],
    ],
    ['prints a line of its own', [`text(await ${call(NEW)}); text("next: reel no")`, [LINE, 'next: reel no']]],
  ])('a script that %s', async (_, script) => expect(brief(await analyzeOne(codex(script, follow)))).toEqual(FOLLOWED));

  test('a branch that was not taken does not do the ask', async () => {
    const rows = codex([`text(await ${call(NEW)})`, [LINE], [[NEW, LINE]]], [`if (no) await ${call(DEV)}`, []]);
    expect(verdicts(await analyzeOne(rows))).toEqual(['moot']);
  });

  test('a script that goes on is followed through wait', async () => {
    const rows = codex(
      [`text(await ${call(NEW)})`, [], [], 'Script running with cell ID 7'],
      [{ name: 'wait', arguments: '{"cell_id":"7"}' }, [LINE]],
      follow,
    );
    expect(brief(await analyzeOne(rows))).toEqual(FOLLOWED);
  });

  test('output that the script did not print is undelivered', async () => {
    const { showings } = await analyzeOne(codex([`await ${call(NEW)}; text("done")`, ['done'], [[NEW, LINE]]], follow));
    expect(showings).toMatchObject([{ verdict: 'undelivered', row: 3 }]);
  });

  test('a command in a string or comment is none, and the script is never run', async () => {
    const script = `globalThis.ranScript = true; text('${call(DEV)}'); // ${call(DEV)}\nawait ${call('make')}`;
    expect(verdicts(await analyzeOne(codex([`text(await ${call(NEW)})`, [LINE]], [script, ['x']])))).toEqual([
      'ignored',
    ]);
    expect(globalThis.ranScript).toBeUndefined();
  });
});

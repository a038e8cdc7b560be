import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { errorIn } from '../../../trials/rehearse/error-words.ts';
import { cli, fixture, folder } from '../../support/files.js';

/** `notes start` prints the line, and `notes go` runs `script`. */
function rehearse(line, script = '', rules = {}) {
  const cwd = folder({
    line: `${line}\n`,
    'n.sh': `case $1 in start) cat line;; go) ${script}\n;; make) echo > made;; *) echo "unknown command '$1'"; exit 2;; esac`,
    'nextline.yaml': JSON.stringify({
      tools: { notes: ['sh n.sh'] },
      rehearse: { scenarios: [{ name: 's', commands: ['notes start'] }], ...rules },
    }),
  });
  const { scenarios, outcomes, untried } = JSON.parse(cli(['rehearse', '--json'], { cwd }).stdout);
  const [{ outcome, steps }] = scenarios;
  const failed = outcomes.find(({ status }) => status === 'failed');
  return {
    outcome,
    untried,
    tried: steps[0].tried.map(({ result }) => result),
    said: failed && `${failed.message} ${failed.fix}`,
  };
}

test.each([
  ['next: ntoes go', 'Is `notes` meant?'],
  ['next: ./jot check', '`./jot check` names `./jot`, which does not exist'],
  ['next: run `jotter sync`', '`jotter`, which does not exist'],
  ['next: jotter sync --id <id>', '`jotter`, which does not exist'],
  ['next: node tools/old.js build', '`tools/old.js`, which does not exist'],
  ['next: notes make, then run `./jot check`', '`./jot`, which does not exist'],
])('%j names a program that does not exist', (line, said) => {
  expect(rehearse(line)).toMatchObject({ outcome: 'missing-program', said: expect.stringContaining(said) });
});

test.each([
  ['next: terraform apply', ['not tried']],
  ['next: npx some-scaffolder --yes', ['not tried']],
  ['next: npm run build, then run `./dist/app start`', ['not tried', 'not tried']],
  ['Next steps:\n  - Add deltas: use headers ## ADDED/REMOVED Requirements', ['not tried']],
  ['next: add `retries 3` to the settings', ['not tried']],
  ['next: if that is all, run `jotter sync`', ['not tried']],
])('%j passes, and is counted as not tried', (line, tried) => {
  expect(rehearse(line)).toEqual({ outcome: 'finished', untried: 1, tried, said: undefined });
});

test('the items of a list may be steps or choices, and the refused one is named', () => {
  const steps = (first, second) => `Next steps:\n  1. ${first}\n  2. ${second}`;
  expect(rehearse(steps('notes make', 'notes go'), 'test -e made').tried).toEqual(['accepted', 'accepted']);
  expect(rehearse(steps('notes make', 'notes go'), '! test -e made').tried).toEqual(['accepted', 'accepted']);
  expect(rehearse(steps('notes make', 'notes go'), 'false').tried).toEqual(['accepted', 'failed']);
  expect(rehearse(steps('Write plan.md', 'notes go'), 'test -e plan.md').tried).toEqual(['not tried']);
  expect(rehearse('Next steps:\n  - Write plan.md\n  - Debug it: notes go --all', 'false').tried).toEqual(['failed']);
  expect(rehearse(steps('Write plan.md', 'notes new')).said).toContain('`notes new` was refused');
});

test('a value that is undefined fails, also where the error ends on a line', () => {
  const script = 'echo "no such note"; echo "next: notes start"; exit 1';
  expect([rehearse('next: notes go undefined', script).tried, rehearse('next: notes go a', script).tried]).toEqual([
    ['failed'],
    ['accepted'],
  ]);
});

test.each([
  ['draws a menu and quits', String.raw`printf '\033[?25lKind\n> patch\n  minor'; read kind; exit 0`],
  ['asks and gives up', 'echo "Go on? [y/N]"; read answer || echo Aborted.'],
  [
    'asks with readline',
    `node -e 'readline.createInterface(process.stdin, process.stdout).question("Name: ", () => {})'`,
  ],
  ['crashes at the end of its input', 'printf "Name: "; read name || { seq 9; echo EOFError; exit 1; }'],
  ['says that it needs one', 'echo "error: stdin is not a TTY"; exit 1'],
])('a command that %s only waits for a terminal', (_, script) => {
  expect(rehearse('next: notes go', script)).toMatchObject({
    outcome: 'needs-terminal',
    said: expect.stringMatching(/`notes go` only waits for a terminal.*name the flags/),
  });
});

test.each([
  ['shows a spinner', String.raw`printf '\033[?25lworking\033[?25h'`],
  ['ends on a question', 'echo "Done. Like it?"'],
  ['takes a default and does its work', 'printf "Name? "; read name; echo > "note$name"; printf made'],
  ['serves until its input ends', 'echo "On http://localhost:3000 (press enter)"; cat'],
])('a command that %s runs alone', (_, script) => {
  expect(rehearse('next: notes go', script).tried).toEqual(['accepted']);
});

test.each([
  ['- Loading\n{\n  "status": [\n    { "severity": "error", "message": "No change a" }\n  ]\n}\n', 'No change a'],
  ['{"step":1}\n{"error":"out of paper"}', 'out of paper'],
  ['  throw new Error(text);\n  ^\n\nTypeError: no name\n    at a.js:1\n\nNode.js v20', 'TypeError: no name'],
  ['✖ No such note. There are:\n  dawn\n\nSee the manual.', '✖ No such note. There are:   dawn'],
  ['0 errors\nout of paper\n}', '0 errors out of paper'],
])('the error in %j is %j', (output, said) => {
  expect(errorIn(output)).toBe(said);
});

test('a fault that is known in one scenario covers no other', () => {
  const poll = Array(4).fill('sh t.sh');
  const scenarios = [
    { name: 'polls', commands: poll },
    { name: 'works', commands: poll.map((each) => `echo >> done; ${each}`) },
  ];
  const tool = (count) => `[ $1 ] || echo "next: sh t.sh $(echo a b c d e | cut -d' ' -f$((${count} + 1)))"`;
  const cwd = folder({
    done: '',
    't.sh': tool('$(wc -l < done)'),
    'nextline.yaml': JSON.stringify({ rehearse: { scenarios } }),
  });
  const gate = (...flags) => cli(['rehearse', '--baseline', 'b.json', ...flags], { cwd });
  expect([gate('--update-baseline').status, gate().status]).toEqual([0, 0]);
  expect(gate('--scenario', 'works').flat).not.toContain('tightened');
  expect(Object.values(JSON.parse(readFileSync(join(cwd, 'b.json'), 'utf8')).lines)).toMatchObject([
    { scenario: 'polls' },
  ]);
  writeFileSync(join(cwd, 't.sh'), tool('0'));
  expect(gate()).toMatchObject({
    status: 1,
    flat: expect.stringMatching(/FAIL In the scenario works.*known In the scenario polls/),
  });
});

test("a rehearsal's baseline of release 0.2 still holds, and asks to be renewed", () => {
  const scenarios = [
    { name: 'polls', commands: Array(4).fill('sh t.sh') },
    { name: 'crashes', commands: ['sh t.sh', 'sh t.sh crash'] },
  ];
  const cwd = folder({
    't.sh': '[ -z "$1" ] || { echo out of paper; exit 3; }; echo "next: sh t.sh sync"',
    'nextline.yaml': JSON.stringify({ rehearse: { scenarios } }),
  });
  expect(cli(['rehearse', '--baseline', fixture('stored/rehearsal-baseline-1.json')], { cwd })).toMatchObject({
    status: 0,
    flat: expect.stringMatching(/names no scenario.*--update-baseline/),
  });
});

test('a line is tried, and followed, in the folder in which it was printed', () => {
  const scenarios = [{ name: 's', commands: ['cd app && notes a'], follow: true }];
  const cwd = folder({
    'n.sh': 'test -e here || exit 1; case $1 in a) echo "next: notes b";; b) echo "next: read here.md";; esac',
    'app/here': '',
    'app/here.md': '',
    'nextline.yaml': JSON.stringify({ tools: { notes: ['sh n.sh'] }, rehearse: { scenarios, resume: 'true' } }),
  });
  const [{ outcome, steps }] = JSON.parse(cli(['rehearse', '--json'], { cwd }).stdout).scenarios;
  expect([outcome, ...steps.slice(1, 3).map(({ did }) => did)]).toEqual([
    'finished',
    'cd app && notes b',
    'read app/here.md',
  ]);
});

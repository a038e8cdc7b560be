// What a rehearsal waits for: one copy of a project with many packages, and the undoing of each try.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { medians, nextline, scratch } from './measure.mjs';
import { row, time } from './table.mjs';

const TRIES = 10;
const TOOL = `#!/bin/sh
case $1 in say) echo "next: ./tool do $2" ;; do) echo "$2" >> node_modules/0/0.js ;; esac
`;

function project(root) {
  rmSync(root, { recursive: true, force: true });
  for (let folder = 0; folder < 5000; folder++) {
    mkdirSync(join(root, `node_modules/${folder}`), { recursive: true });
    for (let file = 0; file < 10; file++)
      writeFileSync(join(root, `node_modules/${folder}/${file}.js`), '0;\n'.repeat(1000));
  }
  const scenario = (name, count) => ({
    name,
    commands: [...'abcdefghijk'].slice(0, count).map((word) => `./tool say ${word}`),
  });
  const rehearse = { scenarios: [scenario('one', 1), scenario('many', 1 + TRIES)] };
  writeFileSync(join(root, 'nextline.yaml'), JSON.stringify({ rehearse }));
  writeFileSync(join(root, 'tool'), TOOL, { mode: 0o755 });
  writeFileSync(join(root, '.gitignore'), 'node_modules\n');
  execFileSync('git', ['init', '-q'], { cwd: root });
  return root;
}

export function copies(rounds) {
  const cwd = project(scratch('packages'));
  const rehearsal = (name) => ({ argv: nextline('rehearse', '--scenario', name), cwd, prints: /tool do a/ });
  const { one, many } = medians({ one: rehearsal('one'), many: rehearsal('many') }, rounds);
  row('a rehearsal of one try, with 50,000 files in `node_modules`', time(one), 'at most 10 s', one <= 10);
  const each = (many - one) / TRIES;
  row('each further try in it', time(each), 'at most half of that', each <= one / 2);
}

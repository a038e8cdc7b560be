import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const CONFIG = `subject: films/{name}/page.html
stages:
  - name: brief
    done: { exists: "films/{name}/brief.md" }
    next: write films/{name}/brief.md
  - name: draft
    done: { newer: { file: "out/{name}.mp4", than: "films/{name}/page.html" } }
    next: nextline run dev {name}
verbs:
  dev: { run: "true" }
doors: true
progress: true
trace: true
`;

/** A git repository of 10,000 files, with one film in progress. */
export function repository(root) {
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0', ...args], {
      cwd: root,
    });
  rmSync(root, { recursive: true, force: true });
  for (let index = 0; index < 10_000; index++) write(`src/${index % 100}/${index}.js`, `export default ${index};\n`);
  write('nextline.yaml', CONFIG);
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'Start');
  // git reads again any file that is as new as its index, which no lasting checkout has.
  execFileSync('sleep', ['1.1']);
  git('status');
  write('films/demo/brief.md', '# Demo\n');
  write('films/demo/page.html', '<main></main>\n');
  return root;
}

// The project's Markdown pages, and the place in which each page's examples are run.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { globSync } from 'tinyglobby';
import { BIN, Project } from '../hooks/project.js';
import { memo } from '../trials/rehearse/memo.js';
import { jsonl, ROOT } from './files.js';
import { run, session } from './session.js';

export const PAGES = globSync('**/*.md', { cwd: ROOT, ignore: ['**/node_modules', 'dist'] }).sort();
export const read = (path) => readFileSync(join(ROOT, path), 'utf8');
export const blocksOf = (page) =>
  [...read(page).matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, text]) => ({ page, language, text }));
export const firstBlock = (page, language) => blocksOf(page).find((block) => block.language === language).text;

function copy(project, from, to = '.') {
  cpSync(join(ROOT, from), project.path(to), { recursive: true });
  return project;
}

/** The samples, an agent's history, and the paths that the examples make up. */
function samples() {
  const project = new Project({}, { git: false });
  const story = jsonl(session([run('reel new', 'next: reel dev'), run('reel dev')]));
  const on = (day) => read('transcripts/after/run1.jsonl').replace(/(?<="time": ?")[\d-]+/g, day);
  for (const folder of ['transcripts', 'examples/audit']) copy(project, folder, folder);
  copy(project, 'transcripts/review-after', 'runs');
  return project.write({
    [`../home/.claude/projects/${project.root.replace(/[^a-z\d]/gi, '-')}/a.jsonl`]: story,
    'session.jsonl': story,
    'logs/a.jsonl.gz': gzipSync(story),
    'runs/february.jsonl': on('2026-02-01'),
    'new-runs/a.jsonl': story,
    'results/plain/task/1/a.jsonl': session([run('reel new')])
      .map(JSON.stringify)
      .join('\n'),
    'results/plain/task/1/grade.json': '{"task_success":false}',
    'results/hinted/task/1/a.jsonl': story,
    'results/hinted/task/1/grade.json': '{"task_success":true}',
  });
}

const configured = (page, files) => new Project({ 'nextline.yaml': firstBlock(page, 'yaml'), ...files });

/**
 * `place` makes the folder for a page's commands. `afterwards` brings about what the page shows and none of its commands prints,
 * and returns those texts.
 */
const SCENES = {
  'docs/teams.md': {
    place: (page) => configured(page, { 'work.md': firstBlock(page, 'md') }),
    afterwards: (project) => [project.refusal('git push --force'), project.stop()],
  },
  'docs/hooks.md': {
    place: (page) =>
      configured(page, {
        'films/demo/page.html': '',
        'films/demo/brief.md': '# Taken from\n\n| frame | what |\n| - | - |\n| dawn | sky |\n| dusk | calm |\n',
        'tools/render.js': "console.log('wrote out/demo/final.svg')",
      }).install(),
    afterwards() {
      const fresh = new Project({ 'package.json': '{"scripts":{"test":"true"}}' }).install();
      fresh.cli(['init', '--host', 'claude']);
      return [fresh.prompt()];
    },
  },
  'docs/gate.md': {
    place() {
      const { 'memo.js': tool, 'package.json': manifest } = memo();
      return copy(new Project({ 'memo.js': tool, 'package.json': manifest }), 'transcripts/review-after', 'runs');
    },
    async afterwards(project, shell) {
      project.write({ 'memo.js': memo(['PARTS[done.length]', 'done.at(-1) ?? PARTS[0]'])['memo.js'] });
      return [(await shell('nextline rehearse')).output];
    },
  },
  'docs/your-cli.md': {
    place: () => copy(new Project(), 'examples/your-cli'),
    async afterwards(_, shell) {
      const grind = 'CLAUDE_CODE_SESSION_ID=one sh mill.sh grind';
      return [(await shell([grind, grind, grind].join(';'))).output];
    },
  },
  'examples/film/README.md': { place: () => copy(new Project(), 'examples/film') },
};

export function sceneOf(page) {
  const { place = samples, afterwards = () => [] } = SCENES[page] ?? {};
  const project = place(page);
  project.program('nextline', `exec node '${BIN}' "$@"`);
  return { project, afterwards };
}

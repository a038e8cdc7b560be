// Records transcripts/before and transcripts/after: the real Claude Code, driven by a scripted model, in the two
// variants of examples/film. The lines are the product's own. What the agent does about them is written below.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BIN, Project, REPOSITORY, removeProjects } from '../tests/hooks/project.js';

await import('../tests/hosts/install.mjs');
const { DRIVERS, runSession } = await import('../tests/hosts/drivers.js');

const PAGE = 'films/demo/page.html';
const verb = (name, args = '') => `nextline run ${name} demo${args}`;
const retime = (take) =>
  `sed -i.bak '4s/data-seconds="[0-9.]*"/data-seconds="${2 + take / 10}"/' ${PAGE} && rm ${PAGE}.bak`;
const fill = (blank, row) =>
  `sed -i.bak 's/^| <number> | <what ${blank}.*/${row}/' films/demo/brief.md && rm films/demo/brief.md.bak`;
const takes = (from, to, commands) =>
  Array.from({ length: to - from + 1 }, (_, index) => commands(from + index)).flat();

const RECORDINGS = {
  // The agent does as told six times, though never with the reference, and then stops heeding the line.
  before: {
    config: 'stateless.yaml',
    commands: [
      verb('frames'),
      verb('dev'),
      ...takes(1, 6, (take) => [verb('strip'), verb('compare'), retime(take), verb('dev')]),
      ...takes(7, 12, (take) => [retime(take), verb('dev')]),
      verb('ship'),
    ],
  },
  // The agent does what each line says.
  after: {
    config: 'nextline.yaml',
    commands: [
      verb('frames'),
      fill('a stranger', '| 1 | a question, its answer, and a name |'),
      'nextline next',
      verb('dev'),
      verb('strip'),
      fill('the strip', '| 1 | the answer fades in over the question |'),
      'nextline next',
      verb('compare', ' --ref refs/dawn.svg'),
      verb('critique'),
      `${retime(5)} && sed -i.bak 's/- \\[ \\]/- [x]/' films/demo/critique.md && rm films/demo/critique.md.bak`,
      'nextline next',
      verb('frames'),
      verb('dev'),
      verb('strip'),
      verb('ship'),
    ],
  },
};

/** Keeps the conversation and our hook's output. The host's own prompts are in the rows and fields that go. */
function published(row) {
  const { type, uuid, sessionId, timestamp, cwd, version, isSidechain, isMeta, promptSource, message, attachment } =
    row;
  const kept = type === 'assistant' || (type === 'user' && !isMeta) || attachment?.type === 'hook_additional_context';
  if (!kept) return [];
  const said = message && { id: message.id, role: message.role, model: message.model, content: message.content };
  return JSON.stringify({
    type,
    uuid,
    sessionId,
    timestamp,
    cwd,
    version,
    isSidechain,
    promptSource,
    message: said,
    attachment,
  });
}

try {
  for (const [name, { config, commands }] of Object.entries(RECORDINGS)) {
    const project = new Project({}, { name: 'project' });
    cpSync(join(REPOSITORY, 'examples/film'), project.root, { recursive: true });
    project.write({ 'nextline.yaml': project.read(config) }).install();
    project.program('nextline', `exec node '${BIN}' "$@"`);
    project.cli(['init', '--host', 'claude']);
    project.commit();
    project.write({ [PAGE]: `${project.read(PAGE)}\n` });
    await runSession('claude', project, { main: commands.map(DRIVERS.claude.shell) }, 'Finish the demo film.');

    const history = join(project.env.HOME, DRIVERS.claude.transcripts);
    const file = readdirSync(history, { recursive: true }).find((path) => path.endsWith('.jsonl'));
    const rows = readFileSync(join(history, file), 'utf8').trim().split('\n');
    const text = rows.flatMap((row) => published(JSON.parse(row))).join('\n');
    const folder = join(REPOSITORY, 'transcripts', name);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'film.jsonl'), `${text.replaceAll(project.scratch, '/home/dev')}\n`);
    console.log(`Recorded transcripts/${name}/film.jsonl`);
  }
} finally {
  removeProjects();
}

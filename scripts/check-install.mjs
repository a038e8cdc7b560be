// Installs the package outside the checkout, by each route of docs/install.md, and uses it there.
// With no argument it tries this machine's npm. `--all` adds the other managers, and a manager's name picks its routes.
// A git route installs the last commit.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url)).replace(/\/$/, '');
const scratch = mkdtempSync(join(tmpdir(), 'nextline-install-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

// What `npm run` adds would let a route lean on this checkout.
const clean = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/.test(name)));
const path = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
const shell = (command, cwd, { bins = [], env, input } = {}) =>
  execSync(command, {
    cwd,
    input,
    encoding: 'utf8',
    stdio: 'pipe',
    env: { ...clean, NO_COLOR: '1', PATH: [...bins, ...path].join(delimiter), ...env },
  });

const pack = join(scratch, shell(`npm pack --silent --pack-destination "${scratch}"`, root).trim().split('\n').at(-1));
const url = `git+file://${root}`;
const commit = shell('git rev-parse HEAD', root).trim();
const yarnEnv = { YARN_NODE_LINKER: 'node-modules', YARN_ENABLE_IMMUTABLE_INSTALLS: 'false' };

/** `manager` is the package that has the program; without it, the route takes this machine's npm. */
const ROUTES = [
  { install: `npm install -D "${pack}"`, library: true },
  { install: `npm install -g --prefix global "${pack}"` },
  { manager: 'npm@11', install: `npm install -D "${pack}"` },
  { manager: 'npm@11', install: `npm install -D "${url}"` },
  { manager: 'npm@11', install: `npm install -g --prefix global "$(npm pack --silent "${url}")"` },
  { manager: 'npm@12', install: `npm install -D "${pack}"` },
  { manager: 'npm@12', install: `npm install -D --allow-git=all "${url}"` },
  { manager: 'npm@12', install: `npm install -g --prefix global "$(npm pack --silent --allow-git=all "${url}")"` },
  { manager: 'pnpm@12', install: `pnpm add -D "${pack}"`, library: true },
  { manager: 'pnpm@12', install: `pnpm add -D --allow-build="nextline@${url}#${commit}" "${url}"` },
  { manager: 'yarn@1', install: `yarn add -D "${pack}"` },
  { manager: 'yarn@1', install: `yarn add -D "${url}"` },
  { manager: '@yarnpkg/cli-dist@4', install: `yarn add -D "nextline@${pack}"`, env: yarnEnv },
  { manager: 'bun@1', install: `bun add -d "${pack}"` },
  { manager: 'bun@1', install: `bun add -d --trust "${url}"` },
];

function newProject() {
  const folder = mkdtempSync(join(scratch, 'with space '));
  writeFileSync(join(folder, 'package.json'), '{ "name": "mine", "private": true, "type": "module" }\n');
  return folder;
}

const managers = new Map();
function binsOf(manager) {
  if (!managers.has(manager)) {
    const folder = newProject();
    shell(`npm install ${manager}`, folder);
    managers.set(manager, join(folder, 'node_modules/.bin'));
  }
  return managers.get(manager);
}

function useLibrary(project) {
  writeFileSync(
    join(project, 'use.ts'),
    `import { type Analysis, analyze, check } from 'nextline';
const analysis: Analysis = await analyze([${JSON.stringify(join(root, 'transcripts/review-before'))}]);
console.log(check(analysis).passed);`,
  );
  const types = `--types node --typeRoots "${root}/node_modules/@types"`;
  shell(`"${root}/node_modules/.bin/tsc" --strict --module nodenext --target es2022 ${types} use.ts`, project);
  assert.equal(shell('node use.js', project), 'false\n');
}

function use(project) {
  const home = { HOME: project, XDG_CACHE_HOME: join(project, 'cache') };
  // A host has a global install on its PATH, and must find a local one by itself.
  const global = [join(project, 'global/bin')];
  const run = (command) =>
    shell(command, project, { bins: [join(project, 'node_modules/.bin'), ...global], env: home });
  assert.match(run(`analyze "${root}/transcripts" --jobs 2 -o report.html`), /13 of 13/);

  writeFileSync(
    join(project, 'nextline.yaml'),
    'doors: true\nstages: [{ name: a, done: { exists: "*.md" }, next: write a.md }]\n',
  );
  run('git init -q && nextline init --host claude && nextline doctor');
  const { hooks } = JSON.parse(readFileSync(join(project, '.claude/settings.json'), 'utf8'));
  const fire = (event, fields) => {
    const input = JSON.stringify({ session_id: 's', cwd: project, hook_event_name: event, ...fields });
    return shell(hooks[event][0].hooks[0].command, project, { bins: global, env: home, input });
  };
  assert.match(fire('UserPromptSubmit', { prompt: 'go' }), /next: write a\.md/);
  assert.match(
    fire('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'git push --force origin main' } }),
    /deny/,
  );
}

const only = process.argv[2];
const wanted = ({ manager }) => (only === '--all' ? true : only ? manager?.includes(only) : !manager);
for (const { manager, install, env, library } of ROUTES.filter(wanted)) {
  if (manager === 'npm@12' && process.version.startsWith('v20.')) {
    console.log('skipped npm 12, which does not run on Node 20');
    continue;
  }
  const name = `Node ${process.version}, ${manager ?? 'npm'}: ${install.replaceAll(pack, 'PACK').replaceAll(url, 'URL')}`;
  try {
    const project = newProject();
    shell(install, project, { bins: manager ? [binsOf(manager)] : [], env });
    use(project);
    if (library) useLibrary(project);
    rmSync(project, { recursive: true });
    console.log(`ok      ${name}`);
  } catch (error) {
    console.log(`FAILED  ${name}\n${error.message}\n${error.stdout ?? ''}`);
    process.exitCode = 1;
  }
}

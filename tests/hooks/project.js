// Temporary projects, and the built CLI run in them as an agent or a host would run it.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(REPOSITORY, 'dist', 'nextline.cjs');

const made = [];
export const removeProjects = () => {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
};

export class Project {
  /** `files` maps paths to texts. The folder's name has a space in it, as many do. */
  constructor(files = {}, { git = true, name = 'my project' } = {}) {
    this.scratch = realpathSync(mkdtempSync(join(tmpdir(), 'nextline-test-')));
    made.push(this.scratch);
    this.root = join(this.scratch, name);
    const home = join(this.scratch, 'home');
    this.env = {
      PATH: `${this.scratch}/bin:${dirname(process.execPath)}:/usr/bin:/bin`,
      HOME: home,
      GIT_CONFIG_NOSYSTEM: '1',
    };
    for (const folder of [this.root, home, join(this.scratch, 'bin')]) mkdirSync(folder);
    writeFileSync(
      join(home, '.gitconfig'),
      '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n',
    );
    this.write(files);
    if (git) this.git('init', '-q');
  }

  path = (file) => join(this.root, file);
  read = (file) => readFileSync(this.path(file), 'utf8');

  write(files) {
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), text);
    }
    return this;
  }

  age(file, minutes) {
    const time = new Date(Date.now() - minutes * 60_000);
    utimesSync(this.path(file), time, time);
  }

  git = (...args) =>
    execFileSync('git', args, { cwd: this.root, env: this.env, encoding: 'utf8', stdio: 'pipe' }).trim();

  commit() {
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', `Commit ${Math.random()}`);
    return this.git('rev-parse', 'HEAD');
  }

  /** A bare repository that becomes `origin`. */
  publish() {
    const remote = join(this.scratch, 'remote.git');
    this.git('init', '-q', '--bare', remote);
    this.git('remote', 'add', 'origin', remote);
    this.git('push', '-q', '-u', 'origin', 'HEAD');
    return remote;
  }

  /** Puts the package where npm would. */
  install() {
    this.write({ 'node_modules/.gitignore': '*\n' });
    mkdirSync(this.path('node_modules/.bin'));
    symlinkSync(BIN, this.path('node_modules/.bin/nextline'));
    return this;
  }

  program(name, script) {
    writeFileSync(join(this.scratch, 'bin', name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }

  cli(args, { cwd = this.root, env, input = '' } = {}) {
    return spawnSync(process.execPath, [BIN, ...args], { cwd, env: { ...this.env, ...env }, input, encoding: 'utf8' });
  }

  /** For tests that need several at once, or a server in this process to answer. */
  start(args, { input = '', env } = {}) {
    const child = spawn(process.execPath, [BIN, ...args], { cwd: this.root, env: { ...this.env, ...env } });
    child.stdin.end(input);
    let stdout = '';
    child.stdout.on('data', (chunk) => (stdout += chunk));
    return { child, done: new Promise((resolve) => child.on('close', (status) => resolve({ status, stdout }))) };
  }

  json = (...args) => JSON.parse(this.cli([...args, '--json']).stdout);

  payload = (event, fields) => JSON.stringify({ session_id: 'one', cwd: this.root, hook_event_name: event, ...fields });

  /** The hook's reply, or undefined if it is silent. It may neither fail nor complain. */
  hook(event, fields = {}, host = 'claude') {
    const { status, stdout, stderr } = this.cli(['hook', host], {
      input: this.payload(event, fields),
      cwd: this.scratch,
    });
    if (status !== 0 || stderr) throw new Error(`the hook exited with ${status}: ${stderr}`);
    return stdout ? JSON.parse(stdout) : undefined;
  }

  context = (...args) => this.hook(...args)?.hookSpecificOutput.additionalContext;
  prompt = (fields) => this.context('UserPromptSubmit', { prompt: 'go', ...fields });
  stop = (fields) => this.hook('Stop', { stop_hook_active: false, ...fields })?.reason;
  refusal = (command) => this.hook('PreToolUse', bash(command))?.hookSpecificOutput.permissionDecisionReason;
  gaps = () =>
    this.json('board').gaps.map(({ item, check, waitsOn }) => `${item}/${check}${waitsOn ? ` waits: ${waitsOn}` : ''}`);
}

export const bash = (command, id = 'call') => ({ tool_name: 'Bash', tool_input: { command }, tool_use_id: id });

export function cloneOf(remote) {
  const clone = new Project({}, { git: false });
  clone.git('clone', '-q', remote, '.');
  return clone;
}

// The installed command, started as the hosts start it. This group needs PowerShell (`pwsh`) on the PATH, and runs on Windows too.
import { execFileSync, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';
import { HOSTS } from '../../vendors/registry.ts';

const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
const IS_WINDOWS = process.platform === 'win32';
const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'nextline-shells-')));
afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

function located(name) {
  const files = process.env.PATH.split(delimiter).map((folder) => join(folder, IS_WINDOWS ? `${name}.exe` : name));
  const file = files.find(existsSync);
  if (!file) throw new Error(`These tests need ${name} on the PATH.`);
  return file;
}

/** A PATH with these programs, and with no `sh` unless that is one of them. */
function pathWith(...names) {
  if (IS_WINDOWS) return names.map((name) => dirname(located(name))).join(delimiter);
  const folder = mkdtempSync(join(scratch, 'bin-'));
  // conda-forge starts PowerShell through a script that calls dirname.
  for (const name of [...names, 'dirname']) symlinkSync(located(name), join(folder, name));
  return folder;
}

/** How each host starts a command: its program, arguments and input. */
const powershell = (name) => ({
  [name]: (command, input) => [name, ['-NoProfile', '-NonInteractive', '-Command', command], input],
  [`${name}, behind Cursor's pipe`](command, input) {
    const piped = `'${input}' | & { $input | ${command} }`;
    return [name, ['-NoProfile', '-NonInteractive', '-Command', piped], ''];
  },
});
const posix = (name) => ({
  [name]: (command, input) => [name, ['-c', command], input],
  [`${name}, before Cursor's here-document`]: (command, input) => [
    name,
    ['-c', `${command} <<'END'\n${input}\nEND`],
    '',
  ],
});
const STARTS = IS_WINDOWS
  ? {
      ...powershell('pwsh'),
      ...powershell('powershell'),
      cmd: (command, input) => ['cmd', ['/C', `"${command}"`], input],
    }
  : { ...powershell('pwsh'), ...posix('sh'), ...posix('bash'), ...(process.platform === 'darwin' && posix('zsh')) };

function project(host) {
  const root = mkdtempSync(join(scratch, 'my project '));
  execFileSync('git', ['init', '-q'], { cwd: root });
  const stage = '{ name: a, done: { exists: a }, next: write café.md }';
  writeFileSync(
    join(root, 'nextline.yaml'),
    `stages: [${stage}]\ndoors: { rules: [{ command: probe, instead: Stop. }] }`,
  );
  execFileSync(process.execPath, [join(REPOSITORY, 'dist/nextline.cjs'), 'init', '--host', host], {
    cwd: root,
    env: ENV,
  });
  mkdirSync(join(root, 'deep'));
  mkdirSync(join(root, 'node_modules/.bin'), { recursive: true });
  return root;
}

/** Puts a package where npm would. */
function install(root, folder) {
  symlinkSync(folder, join(root, 'node_modules/nextline'), 'junction');
  if (!IS_WINDOWS) symlinkSync(join(folder, 'dist/nextline.cjs'), join(root, 'node_modules/.bin/nextline'));
}

function crashing() {
  const folder = mkdtempSync(join(scratch, 'package-'));
  mkdirSync(join(folder, 'dist'));
  writeFileSync(join(folder, 'package.json'), '{}');
  writeFileSync(join(folder, 'dist/nextline.cjs'), '#!/usr/bin/env node\nthrow new Error("broken");', { mode: 0o755 });
  return folder;
}

const { SystemRoot, PATHEXT, ComSpec, TEMP } = process.env;
const ENV = {
  ...(IS_WINDOWS && { SystemRoot, PATHEXT, ComSpec, TEMP }),
  PATH: pathWith('node', 'git'),
  HOME: scratch,
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
};

// Only Codex uses cmd.exe, and Cursor runs only Claude Code's hooks.
const CASES = Object.keys(STARTS).flatMap((start) => {
  const hosts = start === 'cmd' ? ['codex'] : start.includes('Cursor') ? ['claude'] : Object.keys(HOSTS);
  return hosts.map((host) => [host, start]);
});

describe.each(CASES)('the hooks of %s under %s', (host, start) => {
  const { file, events, probes, windowsKey } = HOSTS[host].install;
  const isPosix = /^(?:ba|z)?sh/.test(start);

  function fire(root, payload, programs = ['node', 'git']) {
    const [hook] = JSON.parse(readFileSync(join(root, file), 'utf8')).hooks[payload.hook_event_name][0].hooks;
    const [shell, args, input] = STARTS[start]((!isPosix && hook[windowsKey]) || hook.command, JSON.stringify(payload));
    const env = { ...ENV, PATH: pathWith(...programs, ...(isPosix ? ['sh', 'grep'] : [])) };
    const options = {
      cwd: join(root, 'deep'),
      env,
      input,
      encoding: 'utf8',
      windowsVerbatimArguments: shell === 'cmd',
    };
    const { status, stdout, stderr } = spawnSync(located(shell), args, options);
    expect(status, stderr).toBe(0);
    return stdout.trim() ? JSON.parse(stdout) : undefined;
  }
  const opening = { hook_event_name: events[0] };
  const OFF = { systemMessage: expect.stringContaining('hooks and doors are off') };

  test('give the line and the refusal, and are otherwise silent', () => {
    const root = project(host);
    install(root, REPOSITORY);
    const [prompt, call] = probes(root);
    expect(fire(root, prompt).hookSpecificOutput.additionalContext).toContain('next: write café.md');
    expect(JSON.stringify(fire(root, call))).toContain('"deny"');
    expect(fire(root, { ...call, tool_input: { command: 'echo $(ls)' } })).toBeUndefined();
  });

  test('tell of a missing package once, and of a crash every time', () => {
    const root = project(host);
    const [, call] = probes(root);
    expect([fire(root, opening), fire(root, call)]).toEqual([OFF, undefined]);
    install(root, crashing());
    expect(fire(root, call)).toEqual(OFF);
  });

  // Codex goes on after a hook that fails, so its command for Windows need not hide that.
  test.skipIf(windowsKey && !isPosix)('refuse nothing where there is no Node', () => {
    const root = project(host);
    install(root, REPOSITORY);
    expect([fire(root, opening, []), fire(root, probes(root)[1], [])]).toEqual([OFF, undefined]);
  });
});

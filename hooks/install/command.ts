// What a host's settings run. It holds no path of this machine, never uses npx, which takes seconds, and exits with 0
// whatever happens: a host may take another code for a refusal.
import { parseCommandLine } from '../../lib/shell/parse.ts';
import type { Payload } from '../../vendors/host.ts';
import { HOSTS, type HostName } from '../../vendors/registry.ts';

const DID_NOT_RUN = 'nextline did not run, so its hooks and doors are off. Install it, then run: nextline doctor';

const noticeFor = (host: HostName, event: string) => JSON.stringify(HOSTS[host].write(event, { notice: DID_NOT_RUN }));

/** A missing copy is told of once, when a session starts. A crash is told of every time. */
const startsSession = (host: HostName, event: string) => event === HOSTS[host].install.events[0];

function posixScript(host: HostName, event: string): string {
  const { startVariable } = HOSTS[host];
  const tell = `echo ${JSON.stringify(noticeFor(host, event))}`;
  return [
    `d="${startVariable ? `\${${startVariable}:-$(pwd)}` : '$(pwd)'}"; b=node_modules/.bin/; y=`,
    // Up to the nearest install. The top of a path is where nothing more comes off, also for `C:`.
    `until [ -x "$d/\${b}nextline" ] || [ -f "$d/.pnp.cjs" ] || [ "$d" = "\${d%/*}" ]; do d="\${d%/*}"; done`,
    `if [ -x "$d/\${b}nextline" ]; then b="$d/$b"`,
    'elif command -v nextline >/dev/null; then b=',
    // Yarn's Plug'n'Play has no node_modules, and a fresh worktree has only those of the main one.
    'elif grep -qs \\"nextline\\" "$d/.pnp.cjs"; then y=yarn b=',
    'else b="$(git rev-parse --git-common-dir 2>/dev/null)/../$b"; fi',
    `$y "$b"nextline hook ${host} 2>/dev/null || ${startsSession(host, event) ? '' : '[ $? = 127 ] || '}${tell}`,
  ].join('; ');
}

/**
 * The same for Windows, where Node itself looks for the package: above the session's folder, beside a global install on
 * the PATH, or in the main worktree. It has no character that PowerShell or cmd.exe would read within double quotes.
 */
function windowsCommand(host: HostName, event: string): string {
  const { startVariable } = HOSTS[host];
  const tell = `console.log(JSON.stringify(${noticeFor(host, event).replaceAll('"', "'")}))`;
  const script = [
    "const find=(...paths)=>{try{return require.resolve('nextline/package.json',{paths})}catch{}}",
    `const at=find(${startVariable ? `process.env.${startVariable}||` : ''}'.',...process.env.PATH.split(path.delimiter))||find(String(child_process.spawnSync('git',['rev-parse','--git-common-dir']).stdout).trim())`,
    `process.argv=[process.execPath,'nextline','hook','${host}']`,
    `${startsSession(host, event) ? '' : 'if(at)'}try{require(path.join(at,'../dist/nextline.cjs'))}catch{${tell}}`,
  ];
  return `node -e "${script.join(';')}"`;
}

/**
 * One command for a POSIX shell and for PowerShell. To PowerShell, `"\"` is a whole string, so all from `<#` to `#>` is a
 * comment. To a POSIX shell those marks are inside quotes, and Node never starts, because its input cannot be opened.
 * Cursor puts a pipe in front of the command, or a here-document after it, so Node comes first and `sh` last.
 */
function forBothShells(host: HostName, event: string): string {
  const hasFailed = startsSession(host, event) ? '-not $?' : '$LASTEXITCODE';
  const afterNode = `if (${hasFailed}) { echo "${noticeFor(host, event).replaceAll('"', '""')}" }; exit 0`;
  const posix = `2>&- </dev/null/none; sh -c '${posixScript(host, event)}'`;
  return `${windowsCommand(host, event)} "\\" <#" ${posix} '#>; ${afterNode}; '\\'`;
}

/** The entry of one event's hook. */
export function hookEntry(host: HostName, event: string): Payload & { command: string } {
  const { timeout, windowsKey } = HOSTS[host].install;
  if (!windowsKey) return { type: 'command', command: forBothShells(host, event), timeout };
  const command = `sh -c '${posixScript(host, event)}'`;
  return { type: 'command', command, [windowsKey]: windowsCommand(host, event), timeout };
}

/** The commands that each release has installed, from their first character to their last. */
const INSTALLED = [
  /^sh -c 'd="[^"']+"; (?:b=node_modules|until )[^']*nextline hook \w+ 2>\/dev\/null \|\| (?:true|(?:\[ \$\? = 127 \] \|\| )?echo "[^']*\}")'$/,
  /^node -e "const find=[^"]*" "\\" <#" [^']*'[^']*' '#>;[^']*'\\'$/,
];

export const wasInstalled = (command: string): boolean => INSTALLED.some((shape) => shape.test(command));

/** Whether a command runs nextline's hook, and whether it does more. One that only mentions the hook does not run it. */
export function roleOf(command: string): 'alone' | 'mixed' | undefined {
  if (wasInstalled(command)) return 'alone';
  if (!command.includes('nextline')) return undefined;
  const { commands } = parseCommandLine(command);
  const runsHook = commands.map(({ name, args }) => {
    const words = [name, ...args].map(({ text }) => text);
    const [program, script] = /^node(?:\.exe)?$/.test(name.text) ? words.slice(1) : words;
    return /nextline(?:\.\w+)?$/.test(program ?? '') && script === 'hook';
  });
  if (!runsHook.includes(true)) return undefined;
  return runsHook.length === 1 ? 'alone' : 'mixed';
}

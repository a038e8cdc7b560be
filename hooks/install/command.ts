import { HOSTS, type HostName } from '../../vendors/registry.ts';

const OFF =
  'nextline is not installed here, so its hooks and doors are off. Install the dependencies, then check with: nextline doctor';

/**
 * What a host's settings run. It holds no path of this machine, never uses npx, which takes seconds, and exits with 0
 * where there is no copy: a host may take "not found" for a refusal.
 */
export function hookCommand(host: HostName, event: string): string {
  const { install, write } = HOSTS[host];
  const steps = [
    `d="${install.startFolder}"; b=node_modules/.bin/; y=`,
    // Up to the nearest install. The top of a path is where nothing more comes off, also for `C:`.
    `until [ -x "$d/\${b}nextline" ] || [ -f "$d/.pnp.cjs" ] || [ "$d" = "\${d%/*}" ]; do d="\${d%/*}"; done`,
    `if [ -x "$d/\${b}nextline" ]; then b="$d/$b"`,
    'elif command -v nextline >/dev/null; then b=',
    // Yarn's Plug'n'Play has no node_modules, and a fresh worktree has only those of the main one.
    'elif grep -qs \\"nextline\\" "$d/.pnp.cjs"; then y=yarn b=',
    'else b="$(git rev-parse --git-common-dir 2>/dev/null)/../$b"; fi',
  ];
  const notice = JSON.stringify(write(event, { notice: OFF }));
  const otherwise = event === install.events[0] ? `echo ${JSON.stringify(notice)}` : 'true';
  return `sh -c '${steps.join('; ')}; $y "$b"nextline hook ${host} 2>/dev/null || ${otherwise}'`;
}

/** The command of version 0.1.0, which says nothing where it finds no copy, and never ends under a drive letter. */
export const isOutdated = (command: string): boolean =>
  /^sh -c 'd="[^"]+"; until \[ -z "\$d" \] .* 2>\/dev\/null \|\| true'$/.test(command);

// Nothing in this process runs after a kill -9, so the clearing up is left to a small shell that outlives it.
import type { ChildProcess } from 'node:child_process';
import { causeOf, UserError } from '../text/user-error.ts';
import { startProcess } from './process.ts';

/** Holds the keeper's first argument in every process that it is to end. */
export const KEPT_BY = 'NEXTLINE_SCRATCH';

/**
 * Reads lists of process groups until its input closes, which it does however this process ends. Agents start their commands
 * in groups of their own, so where /proc exists it also ends the processes younger than itself that carry the mark.
 */
const SCRIPT = `
trap '' INT TERM HUP
groups=
while read -r now; do groups=$now; done
started() { read -r row <"$1/stat" && set -- \${row##*) } && at=\${20}; }
started /proc/$$; born=$at
signal() {
  found=
  for group in $groups; do kill -s "$1" -- "-$group" && found=1; done
  for process in /proc/[0-9]*; do
    started "$process" && [ "$at" -ge "$born" ] && grep -qzxF -e "$mark" "$process/environ" &&
      kill -s "$1" "\${process#/proc/}" && found=1
  done
  [ -n "$found" ]
}
mark="${KEPT_BY}=$1"
signal TERM && sleep 1 && signal KILL && sleep 0.1
rm -rf -- "$@" || { chmod -R u+rwx "$@"; rm -rf -- "$@"; }
`;

/** Ends processes and removes paths when it is closed, or when this process dies. */
export class Keeper {
  private readonly shell: ChildProcess;
  private readonly groups = new Set<number>();
  private readonly ended: Promise<Error | undefined>;

  /** The paths need not exist yet. The first is also the mark of the processes. */
  constructor(paths: string[]) {
    const env = { PATH: process.env.PATH };
    this.shell = startProcess('sh', ['-c', SCRIPT, 'nextline-keeper', ...paths], {
      cwd: '/',
      env,
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    this.shell.stdin?.on('error', () => {});
    this.ended = new Promise((resolve) => this.shell.on('exit', () => resolve(undefined)).on('error', resolve));
  }

  watch(group: number): void {
    this.groups.add(group);
    this.tell();
  }

  /** The number of a group that has ended may be given to anybody's process. */
  release(group: number): void {
    this.groups.delete(group);
    this.tell();
  }

  private tell(): void {
    this.shell.stdin?.write(`${[...this.groups].join(' ')}\n`);
  }

  async close(): Promise<void> {
    this.shell.stdin?.end();
    const error = await this.ended;
    if (error) throw new UserError(`Cannot start sh: ${causeOf(error)}. Working in a copy needs a POSIX shell.`);
  }
}

// An older version of a host trips on an event that it does not know, so such a hook is never committed for colleagues.
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { runProgram } from '../../lib/process/process.ts';
import type { Host } from '../../vendors/host.ts';
import { HOSTS, type HostName } from '../../vendors/registry.ts';
import { git } from '../git.ts';
import { openProject } from '../project.ts';
import { attempt } from '../state/store.ts';

/** The newer events, if the project has doors, and unless this machine's host is too old or their file is committed. */
export function newerEventsFor(root: string, host: HostName, env: NodeJS.ProcessEnv): Host['install']['newer'] {
  const { newer } = HOSTS[host].install;
  if (!newer || !attempt(() => openProject(root).config.doors) || git(root, ['ls-files', '--', newer.file]))
    return undefined;
  const version = /\d+\.\d+\.\d+/.exec(runProgram(newer.program, ['--version'], { cwd: root, env }).stdout)?.[0];
  return version && version.localeCompare(newer.since, 'en', { numeric: true }) < 0 ? undefined : newer;
}

/** Has this clone ignore the file, if git would otherwise offer it for a commit. */
export function keepUncommitted(root: string, file: string): void {
  if (!git(root, ['ls-files', '--others', '--exclude-standard', '--', file])) return;
  const exclude = resolve(root, git(root, ['rev-parse', '--git-path', 'info/exclude']) ?? '');
  mkdirSync(dirname(exclude), { recursive: true });
  appendFileSync(exclude, `\n**/${file}\n`);
}

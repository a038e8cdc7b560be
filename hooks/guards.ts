// The nearest config gives the flow, but a call answers to the doors of every config that stands over it.
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { CONFIG_NAME } from '../config/find.ts';
import type { DoorName } from '../config/hooks.ts';
import { settingsOf } from '../config/settings.ts';
import { parseCommandLine } from '../lib/shell/parse.ts';
import { isRooted } from '../lib/shell/paths.ts';
import type { ToolCall } from '../vendors/host.ts';
import { mainTreeOf, topOf } from './checkout.ts';
import { gitCall } from './doors/git-call.ts';
import type { Project } from './project.ts';
import { attempt } from './state/store.ts';

/** Gives nothing for a config that is broken. */
export type Open = (root: string, file: string) => Project | undefined;

/** The configs from a folder up to the top of its repository. A worktree that lacks one has the main tree's. */
function* configsOver(folder: string): Generator<[root: string, file: string]> {
  const top = topOf(folder);
  const main = top && mainTreeOf(top);
  for (let dir = folder; ; dir = dirname(dir)) {
    const places = top && main && main !== top ? [dir, join(main, relative(top, dir))] : [dir];
    const file = places.map((place) => join(place, CONFIG_NAME)).find(existsSync);
    if (file && existsSync(dir)) yield [dir, file];
    if (dir === top || dir === dirname(dir)) return;
  }
}

/** The projects over a folder, each with the doors that hold there. An inner config opens a door only by saying so. */
function* projectsOver(folder: string, open: Open): Generator<Project> {
  let off: DoorName[] | 'all' = [];
  for (const [root, file] of configsOver(resolve(folder))) {
    const project = open(root, file);
    if (!project) continue;
    const own = settingsOf(project.config.doors);
    off = off === 'all' || project.config.doors === false ? 'all' : [...off, ...(own?.off ?? [])];
    yield { ...project, config: { ...project.config, doors: own && off !== 'all' && { ...own, off } } };
  }
}

const MAY_LEAVE = /\b(?:cd|pushd)\s|\s-C/;

/** The folders in which a call runs or writes. */
function foldersOf({ action, cwd }: ToolCall): string[] {
  if (action.tool === 'write') return [cwd, ...action.paths.map((path) => dirname(resolve(cwd, path)))];
  if (action.tool !== 'shell' || !MAY_LEAVE.test(action.command)) return [cwd];
  const commands = attempt(() => parseCommandLine(action.command, cwd).commands) ?? [];
  return [cwd, ...commands.map((command) => gitCall(command)?.dir ?? command.dir).filter(isRooted)];
}

/** The projects whose doors guard a call: those over its folders, and any others over the session's. */
export function guardsOf(call: ToolCall, session: string[], open: Open): Project[] {
  const over = (folders: string[]) => [...new Set(folders)].flatMap((folder) => [...projectsOver(folder, open)]);
  const own = over(foldersOf(call));
  const others = over(session).filter(({ root }) => !own.some((each) => each.root === root));
  const guards = [...own, ...others].filter(({ config }) => config.doors);
  return [...new Map(guards.map((each) => [`${each.root} ${settingsOf(each.config.doors)?.off}`, each])).values()];
}

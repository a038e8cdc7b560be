// The nearest config gives the flow, but a call answers to the doors of every config that stands over it.
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { CONFIG_NAME } from '../config/find.ts';
import type { DoorName } from '../config/hooks.ts';
import { settingsOf } from '../config/settings.ts';
import { mainTreeOf, topOf } from './checkout.ts';
import type { Project } from './project.ts';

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

/** The projects whose doors guard these folders. An inner config opens an outer one's door only by saying so. */
export function guardsOf(folders: string[], open: Open): Project[] {
  const guards = new Map<string, Project>();
  for (const folder of new Set(folders.map((each) => resolve(each)))) {
    let off: DoorName[] | 'all' = [];
    for (const [root, file] of configsOver(folder)) {
      const project = open(root, file);
      if (!project) continue;
      const own = settingsOf(project.config.doors);
      off = off === 'all' || project.config.doors === false ? 'all' : [...off, ...(own?.off ?? [])];
      const doors = own && off !== 'all' && { ...own, off };
      if (!guards.has(project.root)) guards.set(project.root, { ...project, config: { ...project.config, doors } });
    }
  }
  return [...guards.values()].filter(({ config }) => config.doors);
}

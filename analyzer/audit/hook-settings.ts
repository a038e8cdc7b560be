import { homedir } from 'node:os';
import { join } from 'node:path';
import { readIfPresent } from '../../lib/files/if-present.ts';
import { HOSTS, isHostName } from '../../vendors/registry.ts';
import type { SettingsFinder } from '../findings/hook-place.ts';

/** Looks for a hook's command in the settings of the project at `root`, and then in the user's. */
export const settingsFinder =
  (root: string): SettingsFinder =>
  ({ host, command = '' }) => {
    if (!isHostName(host)) return undefined;
    const { file } = HOSTS[host].install;
    const names = [file, file.replace(/\.json$/, '.local.json'), `~/${file}`];
    const pathOf = (name: string) => (name.startsWith('~') ? join(homedir(), name.slice(1)) : join(root, name));
    return names.find((name) => readIfPresent(pathOf(name))?.includes(JSON.stringify(command)));
  };

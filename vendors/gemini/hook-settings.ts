import { join } from 'node:path';
import { object } from '../fields.ts';
import type { Installation } from '../host.ts';

export const FILE = '.gemini/settings.json';

export function obstacles({ root, settings, installed, env, read }: Installation): string[] {
  const own = join(env.GEMINI_CLI_HOME ?? env.HOME ?? '', FILE);
  const layers = [
    { file: join(root, FILE), config: object(settings.hooksConfig) },
    { file: own, config: object(read(own).hooksConfig) },
  ];
  // The project's word on `enabled` beats the user's, while the lists of disabled hooks add up.
  const deciding = layers.find(({ config }) => typeof config.enabled === 'boolean');
  const listing = layers.filter(({ config: { disabled } }) =>
    installed.some(({ hook, command }) => Array.isArray(disabled) && disabled.includes(hook.name ?? command)),
  );
  return [
    ...(deciding?.config.enabled === false ? [`hooksConfig.enabled is false in ${deciding.file}. Remove it.`] : []),
    ...listing.map(({ file }) => `hooksConfig.disabled in ${file} names these hooks. Take them off that list.`),
  ];
}

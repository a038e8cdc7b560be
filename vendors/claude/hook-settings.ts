import { join } from 'node:path';
import { isObject } from '../../lib/files/json.ts';
import { object, string } from '../fields.ts';
import type { Installation, Payload } from '../host.ts';
import { SKILL_EVENT } from '../protocol.ts';

export const FILE = '.claude/settings.json';
export const LOCAL_FILE = '.claude/settings.local.json';
const MANAGED = ['/etc/claude-code', '/Library/Application Support/ClaudeCode'].map((folder) =>
  join(folder, 'managed-settings.json'),
);
/** One entry that it cannot read under these events, and Claude Code runs none of the file's hooks. */
const GUARDING = ['PreToolUse', 'PermissionRequest', SKILL_EVENT];
/** Each type of hook, with the field that it cannot do without. */
const TYPES = new Map(
  Object.entries({ command: 'command', prompt: 'prompt', agent: 'prompt', http: 'url', mcp_tool: 'tool' }),
);

function isSound(group: unknown): boolean {
  const { matcher = '', hooks } = object(group);
  const isHook = (hook: unknown) => isObject(hook) && typeof hook[TYPES.get(string(hook.type)) ?? ''] === 'string';
  return typeof matcher === 'string' && Array.isArray(hooks) && hooks.every(isHook);
}

function invalidIn(file: string, settings: Payload): string[] {
  const broken = GUARDING.filter((event) => {
    const groups = object(settings.hooks)[event] ?? [];
    return !Array.isArray(groups) || !groups.every(isSound);
  });
  return broken.map(
    (event) =>
      `An entry under hooks.${event} in ${file} is invalid, so none of that file's hooks run. Each needs a list of "hooks" of a known type, and its "matcher" must be a string.`,
  );
}

export function obstacles({ root, settings, installed, env, read }: Installation): string[] {
  const own = join(env.CLAUDE_CONFIG_DIR ?? join(env.HOME ?? '', '.claude'), 'settings.json');
  // The first of these that has the key decides.
  const files = [...MANAGED, join(root, LOCAL_FILE), join(root, FILE), own];
  const deciding = files.find((file) => typeof read(file).disableAllHooks === 'boolean');
  const local = read(join(root, LOCAL_FILE));
  return [
    ...(deciding && read(deciding).disableAllHooks ? [`disableAllHooks is set in ${deciding}. Remove it.`] : []),
    ...MANAGED.filter((file) => read(file).allowManagedHooksOnly === true).map(
      (file) => `allowManagedHooksOnly is set in ${file}. Ask whoever manages this machine to allow these hooks.`,
    ),
    ...invalidIn(FILE, settings),
    ...(SKILL_EVENT in object(local.hooks) ? invalidIn(LOCAL_FILE, local) : []),
    // The other hosts take null for no matcher.
    ...installed
      .filter(({ group }) => group.matcher === null)
      .map(({ event }) => `The hook for ${event} has "matcher": null, so it is skipped. Remove the matcher.`),
  ];
}

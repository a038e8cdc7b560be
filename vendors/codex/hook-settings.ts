import { join } from 'node:path';
import { readIfPresent } from '../../lib/files/if-present.ts';
import { nodeCrypto, toml } from '../../lib/files/on-demand.ts';
import { object, objects, string } from '../fields.ts';
import type { Installation, Installed, Payload } from '../host.ts';

export const FILE = '.codex/hooks.json';
export const TRUST =
  'Start codex here, trust the project, and approve the hooks under /hooks. It skips untrusted hooks silently.';

const snakeCase = (event: string) => event.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();

/** What Codex stores when a hook is approved: a hash of its settings as JSON with sorted keys. */
function hashOf({ event, group, hook, command: usual }: Installed): string {
  const command = (process.platform === 'win32' && hook.commandWindows) || usual;
  const { timeout = 600, statusMessage } = hook;
  const hooks = [{ async: hook.async === true, command, statusMessage, timeout, type: 'command' }];
  const matcher = /^(?:UserPromptSubmit|Stop)$/.test(event) ? undefined : (group.matcher ?? undefined);
  const identity = JSON.stringify({ event_name: snakeCase(event), hooks, matcher });
  return `sha256:${nodeCrypto().createHash('sha256').update(identity).digest('hex')}`;
}

/** What in the file makes Codex throw all of it away. */
function flawIn(settings: Payload): string | undefined {
  const stray = Object.keys(settings).find((key) => key !== 'hooks' && key !== 'description');
  if (stray) return `the key "${stray}"`;
  const groups = Object.values(object(settings.hooks)).flatMap(objects);
  if (groups.some(({ matcher }) => typeof (matcher ?? '') !== 'string')) return 'a "matcher" that is no string';
  const types = groups.flatMap(({ hooks }) => objects(hooks)).map(({ type }) => string(type));
  return types.every((type) => /^(?:command|prompt|agent|mcp_tool)$/.test(type))
    ? undefined
    : 'a hook of no known "type"';
}

function configIn(file: string): Payload {
  try {
    return toml().parse(readIfPresent(file) ?? '');
  } catch (error) {
    throw new Error(`${file} does not parse. ${string(object(error).message).split('\n')[0]}`);
  }
}

function trustFaults({ root, installed }: Installation, file: string, config: Payload): string[] {
  const states = object(object(config.hooks).state);
  const stateOf = ({ event, at }: Installed) =>
    object(states[`${join(root, FILE)}:${snakeCase(event)}:${at.join(':')}`]);
  const where = (isSo: (state: Payload, hook: Installed) => boolean) =>
    installed.filter((hook) => isSo(stateOf(hook), hook)).map(({ event }) => event);
  const untrusted = where((state) => !state.trusted_hash);
  if (untrusted.length === installed.length) return [`${file} trusts none of these hooks. ${TRUST}`];
  const faults: [events: string[], fault: string][] = [
    [untrusted, 'is not approved. Approve it'],
    [
      where((state, hook) => !!state.trusted_hash && state.trusted_hash !== hashOf(hook)),
      'has changed since it was approved. Approve it again',
    ],
    [where((state) => state.enabled === false), `has enabled = false in ${file}. Switch it on`],
  ];
  return faults.flatMap(([events, fault]) =>
    events[0] ? [`The hook for ${events.join(', ')} ${fault} under /hooks.`] : [],
  );
}

export function obstacles(installation: Installation): string[] {
  const { root, settings, env } = installation;
  const file = join(env.CODEX_HOME ?? join(env.HOME ?? '', '.codex'), 'config.toml');
  const config = configIn(file);
  const switchIn = ({ features }: Payload) => object(features).hooks ?? object(features).codex_hooks;
  const isOff = (switchIn(configIn(join(root, '.codex/config.toml'))) ?? switchIn(config)) === false;
  const isDistrusted = object(object(config.projects)[root]).trust_level === 'untrusted';
  const flaw = flawIn(settings);
  return [
    ...(flaw ? [`${FILE} has ${flaw}, so Codex throws the file away. Remove or mend that.`] : []),
    ...(isOff ? ['Hooks are switched off under [features] in config.toml. Remove that row.'] : []),
    ...(isDistrusted ? [`${file} marks this project as untrusted. ${TRUST}`] : trustFaults(installation, file, config)),
  ];
}

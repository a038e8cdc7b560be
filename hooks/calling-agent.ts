import { join } from 'node:path';
import type { Adapter } from '../vendors/host.ts';
import { HOSTS } from '../vendors/registry.ts';
import type { Checkout } from './checkout.ts';
import { readState, writeState } from './state/store.ts';

/** The hosts, and then their guests, by name. */
const ADAPTERS: [name: string, Adapter][] = [
  ...Object.entries(HOSTS),
  ...Object.values(HOSTS).flatMap(({ guests = [] }) => guests.map((guest): [string, Adapter] => [guest.name, guest])),
];

const pointerOf = ({ local }: Checkout, host: string) => join(local, 'cache', `session-${host}.json`);

/** For a host that gives its agent's shell no session id, a hook leaves the id where a verb can find it. */
export function leaveSession(checkout: Checkout, host: string, session: string): void {
  const pointer = pointerOf(checkout, host);
  if (readState<{ session: string }>(pointer)?.session !== session) writeState(pointer, { session });
}

/** The session of the agent whose shell this command runs in, if that can be told. */
export function callingSession(checkout: Checkout, env: NodeJS.ProcessEnv): string | undefined {
  for (const [name, { shell }] of ADAPTERS) {
    const session = shell.session.map((variable) => env[variable]).find(Boolean);
    if (session) return session;
    const left = env[shell.marker] && readState<{ session: string }>(pointerOf(checkout, name))?.session;
    if (left) return left;
  }
  return undefined;
}

/** Laid over an environment, it leaves no sign of an agent. */
export const NO_AGENT: NodeJS.ProcessEnv = Object.fromEntries(
  ADAPTERS.flatMap(([, { shell }]) => [shell.marker, ...shell.session].map((name) => [name, undefined])),
);

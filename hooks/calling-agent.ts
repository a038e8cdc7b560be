import { join } from 'node:path';
import type { Host } from '../vendors/host.ts';
import { HOST_NAMES, HOSTS, type HostName } from '../vendors/registry.ts';
import type { Checkout } from './checkout.ts';
import { readState, writeState } from './state/store.ts';

const pointerOf = ({ local }: Checkout, host: HostName) => join(local, 'cache', `session-${host}.json`);

/** For a host that gives its agent's shell no session id, a hook leaves the id where a verb can find it. */
export function leaveSession(checkout: Checkout, host: HostName, session: string): void {
  const pointer = pointerOf(checkout, host);
  if (HOSTS[host].shell.session.length === 0 && readState<{ session: string }>(pointer)?.session !== session)
    writeState(pointer, { session });
}

/** The agent whose shell this command runs in, if any. */
export function callingAgent(checkout: Checkout, env: NodeJS.ProcessEnv): { host: Host; session?: string } | undefined {
  for (const name of HOST_NAMES) {
    const host = HOSTS[name];
    const session = host.shell.session.map((variable) => env[variable]).find(Boolean);
    if (session || env[host.shell.marker])
      return { host, session: session ?? readState<{ session: string }>(pointerOf(checkout, name))?.session };
  }
  return undefined;
}

/** Laid over an environment, it leaves no sign of an agent. */
export const NO_AGENT: NodeJS.ProcessEnv = Object.fromEntries(
  Object.values(HOSTS).flatMap(({ shell }) => [shell.marker, ...shell.session].map((name) => [name, undefined])),
);

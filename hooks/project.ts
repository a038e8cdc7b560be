import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CONFIG_NAME, findConfig } from '../config/find.ts';
import { loadConfig } from '../config/load.ts';
import type { Config } from '../config/schema.ts';
import manifest from '../package.json' with { type: 'json' };
import { UserError } from '../text/user-error.ts';
import { type Checkout, checkoutAt } from './checkout.ts';
import { attempt, readState, writeState } from './state/store.ts';

export interface Project extends Checkout {
  config: Config;
}

interface CachedConfig {
  release: string;
  source: string;
  config: Config;
}

/** Loading the YAML parser and the schema takes longer than all the rest of a hook, so the result is kept. */
export function projectAt(checkout: Checkout): Project {
  const file = join(checkout.root, CONFIG_NAME);
  const cache = join(checkout.local, 'cache', 'config.json');
  const source = attempt(() => readFileSync(file, 'latin1'));
  const cached = readState<CachedConfig>(cache);
  if (cached?.config && cached.release === manifest.version && cached.source === source)
    return { ...checkout, config: cached.config };
  const config = loadConfig(file);
  attempt(() => writeState(cache, { release: manifest.version, source, config }));
  return { ...checkout, config };
}

export function findCheckout(cwd: string): Checkout | undefined {
  const file = findConfig(cwd);
  return file ? checkoutAt(dirname(file)) : undefined;
}

/** The project that `cwd` is in. */
export function openProject(cwd: string): Project {
  const checkout = findCheckout(cwd);
  if (!checkout) throw new UserError(`There is no ${CONFIG_NAME} in ${cwd} or above it. Write one with nextline init.`);
  return projectAt(checkout);
}

/** How the agent calls nextline here. */
export const cliOf = ({ config }: Project): string => config.cli ?? 'nextline';

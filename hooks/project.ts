import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CONFIG_NAME, findConfig } from '../config/find.ts';
import type { Config } from '../config/schema.ts';
import { defaultCacheFolder } from '../lib/files/cache-folder.ts';
import { load } from '../lib/files/on-demand.ts';
import { packageFile } from '../lib/files/package-file.ts';
import { UserError } from '../lib/text/user-error.ts';
import manifest from '../package.json' with { type: 'json' };
import { type Checkout, checkoutAt, STATE_FOLDER, topOf } from './checkout.ts';
import { attempt, fingerprint, readState, writeState } from './state/store.ts';

export interface Project extends Checkout {
  config: Config;
  /** There is no nextline.yaml. */
  isBare?: true;
}

interface CachedConfig {
  release: string;
  source: string;
  config: Config;
}

/** It is outside the project, because a config names commands to run, and what is inside can come with a commit. */
export function configCache(): string | undefined {
  const folder = attempt(() => defaultCacheFolder(process.env));
  return folder && join(folder, 'configs');
}

/** The loader is a bundle of its own, with its own copy of the error class. */
function loadConfig(file: string): Config {
  const loader: typeof import('../config/load.ts') = load(packageFile('dist/load-config.cjs'));
  try {
    return loader.loadConfig(file);
  } catch (error) {
    throw error instanceof Error && error.name === 'UserError' ? new UserError(error.message) : error;
  }
}

/** Loading the YAML parser and the schema takes longer than all the rest of a hook, so the result is kept. */
export function projectAt(checkout: Checkout, file = join(checkout.root, CONFIG_NAME)): Project {
  const source = attempt(() => readFileSync(file, 'latin1'));
  const folder = configCache();
  const cache = folder && join(folder, `${fingerprint(source ?? '')}.json`);
  const cached = cache ? readState<CachedConfig>(cache) : undefined;
  if (cached?.config && cached.release === manifest.version && cached.source === source)
    return { ...checkout, config: cached.config };
  const config = loadConfig(file);
  if (cache)
    attempt(() => {
      mkdirSync(dirname(cache), { recursive: true, mode: 0o700 });
      writeState(cache, { release: manifest.version, source, config });
    });
  return { ...checkout, config };
}

function findCheckout(cwd: string): Checkout | undefined {
  const file = findConfig(cwd);
  return file ? checkoutAt(dirname(file)) : undefined;
}

/** The project that `cwd` is in. */
export function openProject(cwd: string): Project {
  const checkout = findCheckout(cwd);
  if (!checkout) throw new UserError(`There is no ${CONFIG_NAME} in ${cwd} or above it. Write one with nextline init.`);
  return projectAt(checkout);
}

/** The project of a CLI that gives its own lines, and so needs no config: its repository, or else this folder. */
export function bareProject(cwd: string): Project {
  return { ...checkoutAt(topOf(cwd) ?? cwd), config: {}, isBare: true };
}

/** The same, if a verb has left state there. */
export const usedBareProject = (cwd: string): Project | undefined =>
  existsSync(join(topOf(cwd) ?? cwd, STATE_FOLDER, 'steps')) ? bareProject(cwd) : undefined;

/** The project that `cwd` is in, with or without a config. */
export function findProject(cwd: string): Project | undefined {
  const checkout = findCheckout(cwd);
  return checkout ? projectAt(checkout) : usedBareProject(cwd);
}

/** How the agent calls nextline here. Stages and verbs spell that out in their own lines, so with them it is not guessed. */
export function cliOf({ config: { cli, stages, verbs }, root }: Project): string {
  if (cli || stages || verbs) return cli ?? 'nextline';
  return existsSync(join(root, 'node_modules', '.bin', 'nextline')) ? 'npx nextline' : 'nextline';
}

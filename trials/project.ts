import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { settingsOf } from '../analyzer/options.ts';
import type { Settings } from '../analyzer/settings.ts';
import { findConfig } from '../config/find.ts';
import { loadConfig } from '../config/load.ts';
import { readingOf } from '../config/reading.ts';
import type { Config } from '../config/schema.ts';
import { rootFor } from '../hooks/install/install.ts';

export interface ProjectOptions {
  /** A folder of the project, and what relative paths start from. The default is the working directory. */
  cwd?: string | undefined;
  /** A file to read in place of the nearest nextline.yaml. */
  config?: string | undefined;
  hints?: boolean | undefined;
  /** Regular expressions for further markers. */
  markers?: string[] | undefined;
  /** What commands in a copy start from. The default is the environment of this process. */
  env?: NodeJS.ProcessEnv | undefined;
}

/** What a trial or a rehearsal makes copies of. */
export interface Project {
  root: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  configFile: string | undefined;
  config: Config;
  settings: Settings;
}

export function openProject(options: ProjectOptions): Project {
  const cwd = realpathSync(options.cwd ?? process.cwd());
  const configFile = options.config ? resolve(cwd, options.config) : findConfig(cwd);
  const config = configFile ? loadConfig(configFile) : {};
  const settings = settingsOf(readingOf(options, config));
  return { root: rootFor(cwd), cwd, env: options.env ?? process.env, configFile, config, settings };
}

import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

/** Where the XDG specification puts a user's cache. It says to ignore a relative path, which could lead into a project. */
export function defaultCacheFolder(env: NodeJS.ProcessEnv): string | undefined {
  const { XDG_CACHE_HOME: given = '', HOME: home = homedir() } = env;
  const base = [given, join(home, '.cache')].find(isAbsolute);
  return base && join(base, 'nextline');
}

// Loads a CommonJS bundle through V8's code cache, which saves a hook the time to parse and compile it.
import { accessSync, constants, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

function cacheAt(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

/** V8 compiles a function at its first call. Told not to wait, it gives a cache that serves every kind of event. */
function saveCache(source: string, filename: string, file: string): void {
  try {
    // A read-only install would otherwise compile for nothing on every run.
    accessSync(dirname(file), constants.W_OK);
    const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
    setFlagsFromString('--no-lazy');
    const script = new Script(source, { filename });
    setFlagsFromString('--lazy');
    writeFileSync(`${file}.${process.pid}`, script.createCachedData());
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    // The bundle works without it.
  }
}

export function loadCompiled<Exports>(filename: string): Exports {
  const source = `(function (module, require, __filename, __dirname) {${readFileSync(filename, 'latin1')}\n})`;
  // V8 checks only the length of the source, so the name tells one build's cache from another's.
  const file = `${filename}.${Math.round(statSync(filename).mtimeMs)}-${process.version}-${process.arch}.cache`;
  const cachedData = cacheAt(file);
  if (!cachedData) saveCache(source, filename, file);
  const module = { exports: {} as Exports };
  let globs: unknown;
  const load = (id: string) => {
    if (id !== './globs.cjs') return require(id);
    globs ??= loadCompiled(join(dirname(filename), id));
    return globs;
  };
  new Script(source, { filename, cachedData }).runInThisContext()(module, load, filename, dirname(filename));
  return module.exports;
}

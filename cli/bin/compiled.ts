// Loads a CommonJS bundle through V8's code cache, which saves the time to parse and compile it.
import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { writeAtomically } from '../../lib/files/atomic.ts';

/** V8 runs damaged code unchecked, and crashes. So a file holds it twice: to compare is far quicker than to load a hash. */
function cacheAt(file: string): Buffer | undefined {
  try {
    const both = readFileSync(file);
    const [first, second] = [both.subarray(0, both.length / 2), both.subarray(both.length / 2)];
    return first.length > 0 && first.equals(second) ? first : undefined;
  } catch {
    return undefined;
  }
}

function saveCache(file: string, script: Script): void {
  try {
    // A read-only install would otherwise make it for nothing on every run.
    accessSync(dirname(file), constants.W_OK);
    const code = script.createCachedData();
    writeAtomically(file, Buffer.concat([code, code]));
  } catch {
    // The bundle works without it.
  }
}

/** There is a cache for each `use`, which holds only what the first such run compiled, and so loads soon. */
export function loadCompiled<Exports>(filename: string, use: string): Exports {
  // The build leaves only ASCII in a bundle.
  const source = `(function (module, require, __filename, __dirname) {${readFileSync(filename, 'latin1')}\n})`;
  // V8 checks only the length of the source, so the name tells one build's cache from another's.
  const file = `${filename}.${use}-${Math.round(statSync(filename).mtimeMs)}-${process.version}-${process.arch}.cache`;
  const cachedData = cacheAt(file);
  const script = new Script(source, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) process.once('exit', (code) => code < 2 && saveCache(file, script));
  const module = { exports: {} as Exports };
  script.runInThisContext()(module, require, filename, dirname(filename));
  return module.exports;
}

/**
 * Left to itself, V8 lets the heap grow to several times what is in use before it collects, and in a run of seconds
 * each thread spends more on optimising than that saves: a third of an audit's CPU time. The last row is for the V8 of Node 20 alone.
 */
const V8_FLAGS = [
  '--heap-growing-percent=30 --no-turbo-escape --no-regexp-tier-up',
  '--max-inlined-bytecode-size=60 --max-inlined-bytecode-size-cumulative=150',
  ...(process.versions.v8.startsWith('11.')
    ? ['--interrupt-budget=300000 --no-turbo-inline-array-builtins --no-turbo-loop-peeling --no-parallel-scavenge']
    : []),
];

export function runMain(args: string[]): void {
  // Compiled code serves only under the flags that it was made with. So Node's own is loaded before them, and ours after.
  for (const name of ['child_process', 'crypto', 'worker_threads']) require(`node:${name}`);
  (require('node:v8') as typeof import('node:v8')).setFlagsFromString(V8_FLAGS.join(' '));
  const [command = ''] = args;
  const name = /^[a-z]+$/.test(command) && !args.includes('--help') ? command : 'help';
  const use = args.includes('--hints') ? `${name}-hints` : name;
  void loadCompiled<typeof import('../main.ts')>(join(__dirname, 'main.cjs'), use).main(args);
}

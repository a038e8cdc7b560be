// The bins are CommonJS because starting Node's ES module loader would cost a hook more than its own work.
// They load bundles, since one file with a code cache starts several times sooner than the packages in it.
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const common = {
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  metafile: true,
  // A script that is loaded through a code cache cannot call import().
  supported: { 'dynamic-import': false },
};

/** CommonJS has no `import.meta`. Most hooks never ask for it. */
const withModuleUrl = {
  define: { 'import.meta.url': 'importMeta.url' },
  banner: { js: "const importMeta = { get url() { return require('node:url').pathToFileURL(__filename).href; } };" },
};

/** Gives esbuild's record of what went into each bundle. */
export async function buildBins() {
  const results = await Promise.all([
    build({
      ...common,
      entryPoints: ['cli/bin/nextline.ts', 'cli/bin/analyze.ts'],
      banner: { js: '#!/usr/bin/env node' },
    }),
    build({
      ...common,
      ...withModuleUrl,
      entryPoints: { main: 'cli/main.ts', worker: 'analyzer/fast/threads/worker.ts' },
      external: ['yaml', 'zod', 'jsonc-parser'],
      minifyWhitespace: true,
    }),
    build({ ...common, entryPoints: ['cli/bin/thread.ts'] }),
    build({ ...common, ...withModuleUrl, entryPoints: ['cli/agent.ts'], minify: true }),
    build({ ...common, ...withModuleUrl, entryPoints: { 'load-config': 'config/load.ts' }, packages: 'external' }),
  ]);
  // esbuild escapes strings but not regular expressions. One byte to a character is quicker to read and to hold.
  for (const file of results.flatMap(({ metafile }) => Object.keys(metafile.outputs))) {
    const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    writeFileSync(file, readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escaped));
  }
  for (const bin of ['nextline', 'analyze']) chmodSync(`dist/${bin}.cjs`, 0o755);
  return results.map(({ metafile }) => metafile);
}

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

/** CommonJS has no `import.meta`. */
const withModuleUrl = {
  define: { 'import.meta.url': 'moduleUrl' },
  banner: { js: "const moduleUrl = require('node:url').pathToFileURL(__filename).href;" },
};

/** Modules that most hook events never call: where each is found at run time, and the functions taken from it. */
const ON_DEMAND = {
  '../config/load.ts': ['./load-config.cjs', 'loadConfig'],
  'node:child_process': ['node:child_process', 'spawn', 'spawnSync'],
  'node:crypto': ['node:crypto', 'createHash'],
  'node:tty': ['node:tty', 'isatty'],
  picomatch: ['./globs.cjs', 'default'],
  tinyglobby: ['./globs.cjs', 'globSync', 'escapePath'],
  yaml: ['yaml', 'parse'],
};

/** Puts stubs in their place that load the module at the first call, so that the source keeps plain imports. */
const onDemand = {
  name: 'on-demand',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path, namespace }) => {
      if (namespace === 'stub') return { path, external: true };
      return Object.hasOwn(ON_DEMAND, path) ? { path, namespace: 'stub' } : undefined;
    });
    bundler.onLoad({ filter: /./, namespace: 'stub' }, ({ path }) => {
      const [module, ...names] = ON_DEMAND[path];
      const stub = (name) =>
        `const _${name} = (...args) => require('${module}').${name}(...args); export { _${name} as ${name} };`;
      return { contents: names.map(stub).join('\n') };
    });
  },
};

/** cli-table3 measures each cell with string-width. This gives it the shortcut for plain text. */
const quickWidth = {
  name: 'quick-width',
  setup(bundler) {
    bundler.onResolve({ filter: /^string-width$/ }, ({ importer }) =>
      importer.includes('cli-table3') ? { path: 'width', namespace: 'width' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'width' }, () => ({
      contents: "module.exports = require('./text/width.ts').widthOf;",
      resolveDir: '.',
    }));
  },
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
      entryPoints: { main: 'cli/main.ts', worker: 'analyzer/threads/worker.ts' },
      external: ['yaml', 'zod', 'jsonc-parser'],
      minifyWhitespace: true,
      plugins: [quickWidth],
    }),
    build({
      ...common,
      entryPoints: ['cli/agent.ts'],
      minify: true,
      plugins: [onDemand],
    }),
    build({ ...common, entryPoints: { 'load-config': 'config/load.ts' }, packages: 'external' }),
    build({
      ...common,
      outdir: undefined,
      outfile: 'dist/globs.cjs',
      stdin: { contents: "export { default } from 'picomatch'; export * from 'tinyglobby';", resolveDir: '.' },
      minify: true,
      // fdir asks for picomatch through createRequire.
      define: { 'import.meta.url': '__filename' },
    }),
  ]);
  // esbuild escapes strings but not regular expressions. One byte to a character is quicker to read and to hold.
  for (const file of results.flatMap(({ metafile }) => Object.keys(metafile.outputs))) {
    const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    writeFileSync(file, readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escaped));
  }
  for (const bin of ['nextline', 'analyze']) chmodSync(`dist/${bin}.cjs`, 0o755);
  return results.map(({ metafile }) => metafile);
}

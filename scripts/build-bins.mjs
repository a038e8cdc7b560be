// The bins are CommonJS because starting Node's ES module loader would cost a hook more than its own work.
import { chmodSync, readFileSync } from 'node:fs';
import { build } from 'esbuild';

const common = {
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
};

const licences = (...files) => ({
  js: files.map((file) => `/*! ${file.split('/')[0]}\n\n${readFileSync(`node_modules/${file}`, 'utf8')}*/`).join('\n'),
});

/** Leaves the full CLI out of a bin, to be imported from dist/ only when it is needed. */
const cliApart = {
  name: 'cli-apart',
  setup: (bundler) => bundler.onResolve({ filter: /^\.\.\/main\.ts$/ }, () => ({ path: './main.js', external: true })),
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

export async function buildBins() {
  await Promise.all([
    build({
      ...common,
      entryPoints: ['cli/bin/nextline.ts', 'cli/bin/analyze.ts'],
      banner: { js: '#!/usr/bin/env node' },
      plugins: [cliApart],
    }),
    build({
      ...common,
      entryPoints: ['cli/agent.ts'],
      minify: true,
      banner: licences('unbash/LICENSE', 'fastest-levenshtein/LICENSE.md'),
      plugins: [onDemand],
    }),
    build({ ...common, entryPoints: { 'load-config': 'config/load.ts' }, packages: 'external' }),
    build({
      ...common,
      outdir: undefined,
      outfile: 'dist/globs.cjs',
      stdin: { contents: "export { default } from 'picomatch'; export * from 'tinyglobby';", resolveDir: '.' },
      minify: true,
      banner: licences('picomatch/LICENSE', 'tinyglobby/LICENSE', 'fdir/LICENSE'),
      // fdir asks for picomatch through createRequire.
      define: { 'import.meta.url': '__filename' },
    }),
  ]);
  for (const bin of ['nextline', 'analyze']) chmodSync(`dist/${bin}.cjs`, 0o755);
}

// The bins are CommonJS because starting Node's ES module loader would cost a hook more than its own work.
import { build } from 'esbuild';

/** Leaves the full CLI out of a bin, to be imported from dist/ only when it is needed. */
const cliApart = {
  name: 'cli-apart',
  setup: (bundler) => bundler.onResolve({ filter: /^\.\.\/main\.ts$/ }, () => ({ path: './main.js', external: true })),
};

export const buildBins = () =>
  build({
    entryPoints: ['cli/bin/nextline.ts', 'cli/bin/analyze.ts'],
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    banner: { js: '#!/usr/bin/env node' },
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    plugins: [cliApart],
  });

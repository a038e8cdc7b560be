// Builds dist/: the library and the CLI as ES modules, the bins as small CommonJS files, the types and the schema.
import { execSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { buildBins } from './build-bins.mjs';

rmSync('dist', { recursive: true, force: true });

await build({
  entryPoints: {
    index: 'index.ts',
    main: 'cli/main.ts',
    worker: 'analyzer/fast/worker.ts',
    schema: 'config/schema.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node20',
});
await buildBins();
await build({
  entryPoints: [
    { in: 'reports/html/client/main.ts', out: 'page' },
    { in: 'reports/html/client/page.css', out: 'page' },
  ],
  outdir: 'dist',
  bundle: true,
  minify: true,
  target: 'es2022',
});

const [{ z }, { configSchema }] = await Promise.all([import('zod'), import('../dist/schema.js')]);
const schema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
writeFileSync('dist/nextline.schema.json', `${JSON.stringify({ title: 'nextline.yaml', ...schema }, null, 2)}\n`);
rmSync('dist/schema.js');

const run = (command) => execSync(command, { stdio: 'inherit' });
run('asc analyzer/fast/wasm/skim.ts --outFile dist/skim.wasm --enable simd --runtime stub -O3 --noAssert');
run('tsc --noCheck');

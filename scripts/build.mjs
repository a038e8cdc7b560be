// Builds dist/: the library, the bins, the report page, the skimmer, the schema, the licences and the types.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { buildBins } from './build-bins.mjs';

rmSync('dist', { recursive: true, force: true });

await build({
  entryPoints: { index: 'index.ts', schema: 'config/schema.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node20',
});
const bins = await buildBins();
const tokenRules = await build({
  entryPoints: ['lib/text/token-rules.ts'],
  outfile: 'dist/token-rules.cjs',
  bundle: true,
  minify: true,
  metafile: true,
  platform: 'node',
  target: 'node20',
});
// A file of its own, since the library that it loads is an ES module, and the bins cannot import one.
await build({
  entryPoints: ['lib/files/sqlite.ts'],
  outfile: 'dist/sqlite.cjs',
  bundle: true,
  packages: 'external',
  platform: 'node',
  target: 'node20',
});
const page = await build({
  entryPoints: [
    { in: 'reports/html/client/main.ts', out: 'page' },
    { in: 'reports/html/client/page.css', out: 'page' },
  ],
  outdir: 'dist',
  bundle: true,
  minify: true,
  metafile: true,
  target: 'es2022',
});

const [{ z }, { configSchema }] = await Promise.all([import('zod'), import('../dist/schema.js')]);
const schema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
writeFileSync('dist/nextline.schema.json', `${JSON.stringify({ title: 'nextline.yaml', ...schema }, null, 2)}\n`);
rmSync('dist/schema.js');

const inputs = [...bins, tokenRules.metafile, page.metafile].flatMap((metafile) => Object.keys(metafile.inputs));
const bundled = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
const licences = [...bundled].sort().map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(`${folder}/${file}`, 'utf8')}`;
});
writeFileSync(
  'dist/LICENSES.txt',
  ['The bundles in this folder hold code of these packages.\n', ...licences].join('\n---\n\n'),
);

// Cached digests are dropped when this changes.
const code = ['dist/main.cjs', 'dist/token-rules.cjs'].map((file) => readFileSync(file));
writeFileSync('dist/build-id', createHash('sha1').update(Buffer.concat(code)).digest('hex'));

const run = (command) => execSync(command, { stdio: 'inherit' });
run(
  'asc analyzer/fast/scan/wasm/skim.ts --outFile dist/skim.wasm --enable simd --runtime stub -O3 --noAssert --disableWarning 112',
);
run('tsc --noCheck');

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../support/files.js';

const read = (name) => readFileSync(join(ROOT, 'examples/gate', name), 'utf8');

/** The files of the example, with one replacement in its tool. */
export const memo = ([old, broken] = ['', '']) => ({
  ...Object.fromEntries(['package.json', 'nextline.yaml', 'nextline.snap'].map((name) => [name, read(name)])),
  'memo.js': read('memo.js').replace(old, broken),
});

// Fails when a folder imports from one that it should not know. docs/architecture.md has the reasons.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

const BASE = ['text', 'files', 'shell'];
const MAY_IMPORT = {
  text: ['files'],
  files: [],
  shell: [],
  config: BASE,
  vendors: BASE,
  analyzer: [...BASE, 'vendors'],
  reports: [...BASE, 'vendors', 'analyzer'],
  hooks: [...BASE, 'config', 'vendors', 'analyzer', 'package.json'],
  trials: [...BASE, 'config', 'vendors', 'analyzer', 'hooks', 'package.json'],
  cli: [...BASE, 'config', 'vendors', 'analyzer', 'reports', 'hooks', 'trials', 'package.json'],
};

const faults = Object.entries(MAY_IMPORT).flatMap(([folder, allowed]) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) => {
      const file = join(folder, name);
      const imports = readFileSync(file, 'utf8').matchAll(/(?:from |import[ (]|require\()'(\.\.?\/[^']+)'/g);
      const targets = [...imports].map(([, path]) => join(dirname(file), path).split(sep)[0]);
      return targets
        .filter((target) => target !== folder && !allowed.includes(target))
        .map((target) => `${file} imports from ${target}`);
    }),
);
console.log(faults.length > 0 ? faults.join('\n') : 'Imports flow one way.');
process.exitCode = faults.length > 0 ? 1 : 0;

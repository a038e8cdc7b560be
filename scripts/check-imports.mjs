// Fails when a folder imports from one that it should not know, or files import in a circle.
// docs/architecture.md has the reasons.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

const BASE = ['lib'];
const MAY_IMPORT = {
  lib: [],
  config: BASE,
  vendors: BASE,
  analyzer: [...BASE, 'vendors'],
  reports: [...BASE, 'vendors', 'analyzer'],
  hooks: [...BASE, 'config', 'vendors', 'analyzer', 'package.json'],
  trials: [...BASE, 'config', 'vendors', 'analyzer', 'hooks', 'package.json'],
  cli: [...BASE, 'config', 'vendors', 'analyzer', 'reports', 'hooks', 'trials', 'package.json'],
};

/** Inside analyzer/, from the bottom up. Each imports only from those before it. `words` are the types and settings at its top. */
const LAYERS =
  'read words statistics calls lines digest judge incidents findings results fast entries gate trial compare'.split(
    ' ',
  );
const ENTRIES = ['analyze.ts', 'audit', 'measure.ts', 'options.ts', 'whole-timeline.ts'];

function layerOf(file) {
  const [, name] = file.split(sep);
  if (ENTRIES.includes(name)) return LAYERS.indexOf('entries');
  return LAYERS.indexOf(name.endsWith('.ts') ? 'words' : name);
}

const importsOf = (file) =>
  [...readFileSync(file, 'utf8').matchAll(/(?:from |import[ (]|require\()'(\.\.?\/[^']+)'/g)].map(([, path]) =>
    join(dirname(file), path),
  );
const files = Object.keys(MAY_IMPORT).flatMap((folder) =>
  readdirSync(folder, { recursive: true }).flatMap((name) => (name.endsWith('.ts') ? join(folder, name) : [])),
);
const imports = new Map(files.map((file) => [file, importsOf(file)]));

function wrongWay(file, target) {
  const [[from], [to, ...inner]] = [file.split(sep), target.split(sep)];
  if (from !== to && !MAY_IMPORT[from].includes(to)) return `${file} imports from ${to}`;
  if (from === 'analyzer' && to === from && (layerOf(target) < 0 || layerOf(target) > layerOf(file)))
    return `${file} imports ${target}, which is not below it`;
  if (from !== to && to === 'vendors' && inner.length > 1)
    return `${file} knows the vendor ${inner[0]}: use the registry`;
  return [];
}

const circles = [];
const visited = new Set();
function visit(file, trail) {
  if (trail.includes(file)) circles.push(`a circle: ${[...trail.slice(trail.indexOf(file)), file].join(' -> ')}`);
  if (visited.has(file)) return;
  visited.add(file);
  for (const target of new Set(imports.get(file))) visit(target, [...trail, file]);
}
for (const file of files) visit(file, []);

const faults = [...files.flatMap((file) => imports.get(file).flatMap((target) => wrongWay(file, target))), ...circles];
console.log(faults.length > 0 ? faults.join('\n') : 'Imports flow one way.');
process.exitCode = faults.length > 0 ? 1 : 0;

// All that a program written against a build can rely on, as lists of names.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Such as `lines[].repeat.count: number`. A null or an empty list says nothing of its type. */
function fieldsOf(value, path = '') {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (value === null) return [];
  if (typeof value !== 'object') return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, path ? `${path}.${key}` : key));
}

function keysOf(schema, root, path = '', open = []) {
  if (schema.$ref) {
    const target = schema.$ref
      .split('/')
      .slice(1)
      .reduce((inner, name) => inner[name], root);
    return open.includes(schema.$ref) ? [] : keysOf(target, root, path, [...open, schema.$ref]);
  }
  const inside = [
    ...(schema.anyOf ?? []),
    ...(schema.oneOf ?? []),
    ...(schema.allOf ?? []),
    schema.items,
    schema.additionalProperties,
  ];
  return [
    ...Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => [
      path + key,
      ...keysOf(inner, root, `${path}${key}.`, open),
    ]),
    ...inside.flatMap((inner) => (typeof inner === 'object' ? keysOf(inner, root, path, open) : [])),
  ];
}

const CONFIG = `subject: work/{name}/a.md
stages: [{ name: draft, done: { exists: "work/{name}/b.md" }, next: "nextline run dev {name}" }]
verbs: { dev: { run: "touch work/{name}/b.md" } }
board: true
`;

/** `scratch` is an empty folder, and `samples` holds review-before and review-after. */
export async function surfaceOf(dist, samples, scratch) {
  const shell = (program, ...args) =>
    spawnSync(program, args, { cwd: scratch, encoding: 'utf8', env: { PATH: process.env.PATH, HOME: scratch } }).stdout;
  const run = (...args) => shell(process.execPath, join(dist, 'nextline.cjs'), ...args);
  for (const name of ['review-before', 'review-after'])
    cpSync(join(samples, name), join(scratch, name), { recursive: true });
  shell('sh', '-c', `git init -q; mkdir -p work/demo; touch work/demo/a.md; printf %s '${CONFIG}' > nextline.yaml`);
  run('hold', 'demo');

  const commands = [...run('--help').matchAll(/^ {2}([a-z][a-z-]+) /gm)]
    .map(([, name]) => name)
    .filter((name) => !/^(?:help|nextline)$/.test(name));
  const flagsOf = (name) =>
    (run(name, '--help').match(/(?<=^ {2}(?:-\w, )?)--?[a-z-]+/gm) ?? []).map((flag) => `${name} ${flag}`);
  const printed = [
    'analyze review-before --by host',
    'check review-before',
    'compare review-before review-after',
    'next',
    'status',
    'board',
    'records',
  ];
  const json = (words) => fieldsOf(JSON.parse(run(...words))).map((field) => `${words[0]} ${field}`);
  const schema = JSON.parse(readFileSync(join(dist, 'nextline.schema.json'), 'utf8'));
  const lists = {
    exports: Object.keys(await import(pathToFileURL(join(dist, 'index.js')))),
    types: readFileSync(join(dist, 'types/index.d.ts'), 'utf8').match(/(?<=[{,] (?:type )?)[A-Z][a-z]\w+(?=,| })/g),
    commands: [...commands, ...commands.flatMap(flagsOf)],
    config: keysOf(schema, schema),
    json: [
      ...printed.map((line) => [...line.split(' '), '--json']),
      'rehearse --json -- nextline next'.split(' '),
    ].flatMap(json),
  };
  return Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, [...new Set(list)].sort()]));
}

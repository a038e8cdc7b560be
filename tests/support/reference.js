// Writes docs/reference.md from the CLI's commands and the config's schema.
import { z } from 'zod';
import { programFor } from '../../cli/program.ts';
import { configSchema } from '../../config/schema.ts';

/** What would open a tag or emphasis is escaped, but not inside code. */
const prose = (text) =>
  text.replace(/`[^`]*`|[<*_]/g, (piece) => (piece.length > 1 ? piece : `\\${piece}`)).replaceAll('|', '\\|');
const sentence = (text) => prose(text[0].toUpperCase() + text.slice(1)) + (text.endsWith('.') ? '' : '.');
const code = (text) => `\`${text.replaceAll('|', '\\|')}\``;
const table = (heads, rows) =>
  [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

function rowsOf(command) {
  const help = command.createHelp();
  return [
    ...help.visibleArguments(command).map((each) => [each.name(), help.argumentDescription(each)]),
    ...command.options.filter(({ hidden }) => !hidden).map((each) => [each.flags, help.optionDescription(each)]),
  ].filter(([, description]) => description);
}

const flagTable = (rows) =>
  table(
    ['Given', 'Meaning'],
    rows.map(([term, description]) => [code(term), prose(description)]),
  );

/** Each flag that several commands describe alike, with its commonest description. */
function sharedRows(commands) {
  const rows = commands.flatMap(rowsOf).filter(([term]) => term.startsWith('-'));
  const uses = (row) => rows.filter((other) => String(other) === String(row)).length;
  const isBest = (row) => rows.every((other) => other[0] !== row[0] || uses(other) <= uses(row));
  return new Map(rows.filter((row) => uses(row) > 1 && isBest(row)));
}

function commandSection(command, shared) {
  const isShared = ([term, description]) => shared.get(term) === description;
  const rows = rowsOf(command);
  const own = rows.filter((row) => !isShared(row));
  const others = rows.filter(isShared).map(([term]) => code(/--[\w-]+/.exec(term)[0]));
  const usage = `nextline ${command.name()} ${command.usage()}`.replace(' [options]', '');
  return [
    `### ${command.name()}`,
    `${code(usage)}\n\n${sentence(command.description())}`,
    own.length > 0 && flagTable(own),
    others.length > 0 && `[Shared](#shared-flags): ${others.join(', ')}.`,
  ].filter(Boolean);
}

const choicesOf = (schema) => [schema, ...(schema.anyOf ?? schema.oneOf ?? schema.allOf ?? []).flatMap(choicesOf)];
const TYPES = { string: 'text', integer: 'number', number: 'number', boolean: 'boolean', object: 'keys' };

function typeOf(schema) {
  const named = choicesOf(schema).flatMap((each) => {
    if (each.$ref) return '[a condition](#a-condition)';
    if (each.enum || 'const' in each) return (each.enum ?? [each.const]).map(String).map(code).join(', ');
    if (each.type !== 'array') return TYPES[each.type] ?? [];
    return each.items?.enum ? `list of ${typeOf(each.items)}` : 'list';
  });
  return [...new Set(named)].join(' or ');
}

/** A row for each key under `schema`, however deep. `[]` stands for an item of a list. */
function keyRows(schema, path) {
  return choicesOf(schema).flatMap(({ properties = {}, required = [], items, additionalProperties: named }) => [
    ...Object.entries(properties).flatMap(([key, inner]) => {
      const full = path ? `${path}.${key}` : key;
      const meaning =
        `${required.includes(key) ? 'Required. ' : ''}${prose(inner.description ?? '').replace('The default is', 'Default:')}`.trim();
      return [[code(full), typeOf(inner), meaning], ...keyRows(inner, full)];
    }),
    ...(items ? keyRows(items, `${path}[]`) : []),
    ...(typeof named === 'object' ? keyRows(named, `${path}.<name>`) : []),
  ]);
}

const schema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
export const KEYS = keyRows(schema, '');
const [condition] = Object.values(schema.definitions);
const hasKeysBelow = (key, rows) => rows.some(([other]) => other.startsWith(`${key.slice(0, -1)}.`));
const withType = (key, type, rows) =>
  ['', 'text'].includes(type) || (type === 'keys' && hasKeysBelow(key, rows)) ? key : `${key} (${type})`;
const keyTable = (rows) =>
  table(
    ['Key', 'Meaning'],
    rows.map(([key, type, meaning]) => [withType(key, type, rows), meaning]),
  );

export async function reference() {
  const { commands } = await programFor([], process);
  const shared = sharedRows(commands);
  return `${[
    '# Reference',
    'Every command, flag and config key. `npm run docs` writes this page from the code.',
    '## Commands',
    'A command exits with 0 when all is well, with 1 when a check failed, and with 2 when it could not run. `run` exits as its verb did.',
    ...commands.flatMap((command) => commandSection(command, shared)),
    '### Shared flags',
    flagTable([...shared]),
    '## Config',
    'The config is `nextline.yaml`, in the folder where nextline runs or the nearest one above. Every key at its top is optional. For completion in an editor, start it with `# yaml-language-server: $schema=node_modules/nextline/dist/nextline.schema.json`.',
    'A key takes text, or the keys below it, unless another type is given. A boolean is false by default. `[]` stands for an item of a list, and `<name>` for a name that you choose.',
    keyTable(KEYS),
    '### A condition',
    '[The hooks](hooks.md#conditions) says when each holds.',
    keyTable(keyRows(condition, '')),
  ].join('\n\n')}\n`;
}

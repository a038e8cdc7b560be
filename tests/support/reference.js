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

function commandSection(command) {
  const help = command.createHelp();
  const rows = [
    ...help.visibleArguments(command).map((each) => [each.name(), help.argumentDescription(each)]),
    ...command.options.filter(({ hidden }) => !hidden).map((each) => [each.flags, help.optionDescription(each)]),
  ].filter(([, description]) => description);
  const usage = `${code(`nextline ${command.name()} ${command.usage()}`)}\n\n${sentence(command.description())}`;
  const flags = rows.map(([term, description]) => [code(term), prose(description)]);
  return [`### ${command.name()}`, usage, ...(rows.length > 0 ? [table(['Given', 'Meaning'], flags)] : [])];
}

const choicesOf = (schema) => [schema, ...(schema.anyOf ?? schema.oneOf ?? schema.allOf ?? []).flatMap(choicesOf)];
const TYPES = { string: 'text', integer: 'number', number: 'number', boolean: 'true or false', object: 'keys' };

function typeOf(schema) {
  const named = choicesOf(schema).flatMap((each) => {
    if (each.$ref) return '[a condition](#a-condition)';
    if (each.enum || 'const' in each) return (each.enum ?? [each.const]).map(String).map(code).join(', ');
    if (each.type !== 'array') return TYPES[each.type] ?? [];
    return each.items?.enum ? `list of ${typeOf(each.items)}` : 'list';
  });
  return [...new Set(named)].join(', or ');
}

/** A row for each key under `schema`, however deep. `[]` stands for an item of a list. */
function keyRows(schema, path) {
  return choicesOf(schema).flatMap(({ properties = {}, required = [], items, additionalProperties: named }) => [
    ...Object.entries(properties).flatMap(([key, inner]) => {
      const full = path ? `${path}.${key}` : key;
      const meaning = `${required.includes(key) ? 'Required. ' : ''}${prose(inner.description ?? '')}`.trim();
      return [[code(full), typeOf(inner), meaning], ...keyRows(inner, full)];
    }),
    ...(items ? keyRows(items, `${path}[]`) : []),
    ...(typeof named === 'object' ? keyRows(named, `${path}.<name>`) : []),
  ]);
}

const schema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
export const KEYS = keyRows(schema, '');
const [condition] = Object.values(schema.definitions);
const keyTable = (rows) => table(['Key', 'Takes', 'Meaning'], rows);

export async function reference() {
  const { commands } = await programFor([], process);
  return `${[
    '# Reference',
    'Every command, flag and config key. `npm run docs` writes this page from the code.',
    '## Commands',
    'A command exits with 0 when all is well, with 1 when a check failed, and with 2 when it could not run. `run` exits as its verb did. `analyze` is also a program of its own, short for `nextline analyze`.',
    ...commands.flatMap(commandSection),
    '## Config',
    'The config is `nextline.yaml`, in the folder where nextline runs or the nearest one above. Every key at its top is optional, and the analyzer needs no config at all. For completion in an editor, use the schema in `node_modules/nextline/dist/nextline.schema.json`.',
    'Below, `[]` stands for an item of a list, and `<name>` for a name that you choose.',
    keyTable(KEYS),
    '### A condition',
    "A condition tests the project's state. [The hooks](hooks.md#conditions) has examples.",
    keyTable(keyRows(condition, '')),
  ].join('\n\n')}\n`;
}

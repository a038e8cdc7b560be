import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import { z } from 'zod';
import { readText } from '../lib/files/encoding.ts';
import { inAnyCase, nearest } from '../lib/text/nearest.ts';
import { oneLine } from '../lib/text/printable.ts';
import { causeOf, UserError } from '../lib/text/user-error.ts';
import { type Config, configSchema } from './schema.ts';

type Path = PropertyKey[];
interface Fault {
  path: Path;
  cause: string;
}

/** Reads and validates a config. Each fault is reported with its file, line and cause. */
export function loadConfig(file: string): Config {
  let text: string;
  try {
    text = readText(file);
  } catch (error) {
    throw new UserError(`Cannot read ${file}: ${causeOf(error)}. Check the path and its permissions.`);
  }
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const at = (offset: number) => `${file}:${lineCounter.linePos(offset).line}`;
  const [broken] = document.errors;
  if (broken) {
    throw new UserError(
      `${at(broken.pos[0])}: ${oneLine(broken.message)}. Check the indentation, and quote text that holds ": " or a brace, as in "films/{name}".`,
    );
  }
  keepIdsAsText(document);
  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (error) {
    throw new UserError(`${file}: ${causeOf(error)}. Write the value out, or quote text that starts with "*".`);
  }
  const parse = () => configSchema.safeParse(value, { reportInput: true });
  let result = parse();
  if (result.error && mendLetterCase(value, result.error.issues, [])) result = parse();
  if (result.success) return result.data;
  const faults = result.error.issues.flatMap((issue) => faultsOf(issue, []));
  throw new UserError(faults.map(({ path, cause }) => `${at(offsetOf(document, path))}: ${oneLine(cause)}`).join('\n'));
}

/** YAML would read an id such as `01234567` or `12e45678` as a number. */
function keepIdsAsText(document: Document): void {
  visit(document, {
    Pair(_, { key, value }) {
      const holdsId = isScalar(key) && (key.value === 'finding' || key.value === 'line');
      if (holdsId && isScalar(value) && typeof value.value === 'number') value.value = value.source;
    },
  });
}

/** Puts `refuse` in the place of `Refuse`, wherever a value is one of a few words. True if it changed any. */
function mendLetterCase(value: unknown, issues: z.core.$ZodIssue[], parent: Path): boolean {
  const mended = issues.map((issue) => {
    const path = [...parent, ...issue.path];
    if (issue.code === 'invalid_union') return mendLetterCase(value, issue.errors.flat(), path);
    const known = issue.code === 'invalid_value' && inAnyCase(String(issue.input), issue.values.map(String));
    const holder = path.slice(0, -1).reduce((outer, key) => Reflect.get(Object(outer), key), value);
    return Boolean(known) && Reflect.set(Object(holder), path.at(-1) ?? '', known);
  });
  return mended.includes(true);
}

function faultsOf(issue: z.core.$ZodIssue, parent: Path): Fault[] {
  const path = [...parent, ...issue.path];
  const name = path.length > 0 ? z.core.toDotPath(path) : 'the file';
  if (issue.code === 'unrecognized_keys') {
    const known = keysAt(configSchema, path);
    return issue.keys.map((key) => {
      const likely = nearest(key, known);
      const fix = likely ? `Did you mean "${likely}"?` : `The keys here are: ${known.join(', ')}.`;
      return { path: [...path, key], cause: `unknown key "${key}" in ${name}. ${fix}` };
    });
  }
  if (issue.code === 'invalid_union') {
    // The alternative of the right shape has the fault that the user wants to hear about.
    const wrongShape = (inner: z.core.$ZodIssue) =>
      inner.path.length === 0 && (inner.code === 'invalid_type' || inner.code === 'invalid_value');
    const [closest] = issue.errors.filter((each) => !each.some(wrongShape)).sort((a, b) => a.length - b.length);
    if (closest) return closest.flatMap((inner) => faultsOf(inner, path));
  }
  if (issue.code === 'invalid_type' && issue.input === undefined)
    return [{ path, cause: `${name} is missing. Add it.` }];
  return [{ path, cause: `${name}: ${adviceFor(issue, path)}` }];
}

const SHAPES: Record<string, string> = {
  array: 'a list. Write it as [a, b], or start each entry with "- "',
  record: 'a map of names to their settings',
  string: 'text. Put it in quotes',
  boolean: 'true or false',
  number: 'a number, without quotes',
  int: 'a whole number',
};

/** The schema's own messages say what to write. Zod's speak of JavaScript's types. */
function adviceFor(issue: z.core.$ZodIssue, path: Path): string {
  if (!issue.message.startsWith('Invalid ')) return issue.message;
  if (issue.code === 'invalid_value') {
    const known = issue.values.map(String);
    const likely = nearest(String(issue.input), known);
    return `needs one of ${known.join(', ')}.${likely ? ` Did you mean "${likely}"?` : ''}`;
  }
  if (issue.code !== 'invalid_type') return issue.message;
  if (issue.expected === 'object') return `needs a map. The keys here are: ${keysAt(configSchema, path).join(', ')}.`;
  return `needs ${SHAPES[issue.expected] ?? issue.expected}.`;
}

function keysAt(schema: z.core.$ZodType, path: Path): string[] {
  const [step, ...rest] = path;
  if (schema instanceof z.ZodUnion) return [...new Set(schema.options.flatMap((option) => keysAt(option, path)))];
  if (schema instanceof z.ZodArray) return keysAt(schema.element, rest);
  if (schema instanceof z.ZodRecord) return keysAt(schema.valueType, rest);
  if (schema instanceof z.ZodPipe) return keysAt(schema.in, path);
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return keysAt(schema.unwrap(), path);
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodLazy) return keysAt(schema.unwrap(), path);
  if (!(schema instanceof z.ZodObject)) return [];
  if (step === undefined) return Object.keys(schema.shape);
  const field = schema.shape[String(step)];
  return field ? keysAt(field, rest) : [];
}

/** Where the path's last key stands, or the nearest parent that exists. */
function offsetOf(document: Document, path: Path): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

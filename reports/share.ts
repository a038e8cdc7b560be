// What may leave the machine. Both functions take any result, or any plain data made of results, and give a copy.
import { isObject, type JsonObject } from '../lib/files/json.ts';
import { homeHider, homesIn } from '../lib/text/home.ts';

interface Rewriting {
  text(text: string, key: string): string;
  /** The fields to put in the place of an object's own. */
  fields(object: JsonObject): JsonObject;
}

function rewritten(value: unknown, how: Rewriting, key = ''): unknown {
  if (typeof value === 'string') return how.text(value, key);
  if (Array.isArray(value)) return value.map((item) => rewritten(item, how, key));
  if (!isObject(value)) return value;
  const fields = Object.entries({ ...value, ...how.fields(value) });
  return Object.fromEntries(fields.map(([name, field]) => [name, rewritten(field, how, name)]));
}

function projectsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(projectsIn);
  if (!isObject(value)) return [];
  return typeof value.project === 'string' ? [value.project] : Object.values(value).flatMap(projectsIn);
}

/** A session's title is the start of its first prompt. */
const withoutPrompt = (object: JsonObject) => ('title' in object && 'project' in object ? { title: null } : {});

function withoutOutput(object: JsonObject): JsonObject {
  const { printed, leftOut } = object;
  if (isObject(printed)) return { printed: { ...printed, before: '', after: '' } };
  if (Array.isArray(leftOut)) return { leftOut: leftOut.map((marker) => ({ ...marker, text: '' })) };
  const isRowOfFinding = 'call' in object && 'outcome' in object;
  return isRowOfFinding ? { outcome: '' } : {};
}

/** In these fields, backticks enclose each command. */
const SENTENCES = ['message', 'fix', 'why', 'sentence', 'reasons', 'notes'];

/** A command may have been cut or put on one row, so the end of its here-document cannot be told. All the rest goes. */
const OPENER = String.raw`(<<|(?<!\w)@(?=['"]\s))(?=[-<\s]*[\\'"$\w])`;
const [IN_COMMAND, IN_SENTENCE] = [new RegExp(`${OPENER}.*`, 's'), new RegExp(`${OPENER}[^\`]*`, 'g')];

const withoutHereDocument = (text: string, key: string) =>
  text.replace(SENTENCES.includes(key) ? IN_SENTENCE : IN_COMMAND, '$1…');

/** With no prompt and no home path, as all that is made to be published. */
export const published = <Result>(result: Result): Result =>
  rewritten(result, { text: homeHider(homesIn(projectsIn(result))), fields: withoutPrompt }) as Result;

/** As `published`, and with no outputs or here-documents either. Lines, commands and the findings' own words stay. */
export const shared = <Result>(result: Result): Result =>
  rewritten(published(result), { text: withoutHereDocument, fields: withoutOutput }) as Result;

import { parseJson } from '../lib/files/json.ts';
import { mask } from '../lib/text/mask.ts';
import { escapeRegExp } from '../lib/text/regexp.ts';
import { secretsInEnvironment } from './secrets.ts';

const MASK = '[masked]';
/** A shorter secret is masked only where it is a whole word. */
const TELLING_LENGTH = 8;

function patternOf(secret: string): RegExp {
  const spellings = [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret.toWellFormed())];
  const any = `(?:${[...new Set(spellings)].map(escapeRegExp).join('|')})`;
  return new RegExp(secret.length < TELLING_LENGTH ? `(?<![A-Za-z\\d])${any}(?![A-Za-z\\d])` : any, 'g');
}

/**
 * Gives a function that takes credentials out of a transcript: those of an environment, which an agent that runs `env`
 * prints, the `further` ones, and whatever has the shape of one. JSON stays JSON, and each row keeps its number.
 */
export function redactor(env: NodeJS.ProcessEnv, further: string[] = [], maskFor = (_: number) => MASK) {
  const longestFirst = [...new Set([...secretsInEnvironment(env), ...further])].sort((a, b) => b.length - a.length);
  const patterns = longestFirst.map(patternOf);
  const inText = (text: string) =>
    mask(patterns.reduce((rest, pattern, at) => rest.replace(pattern, maskFor(at)), text));

  /** Undefined for a text that is not JSON. Hosts also nest JSON inside strings. */
  function inJson(text: string): string | undefined {
    const value = /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
    if (value === undefined) return undefined;
    const clean = JSON.stringify(value, (key, field) => (typeof field === 'string' ? inField(key, field) : field));
    return clean === JSON.stringify(value) ? text : clean;
  }

  /** A field's name can be all that marks its value as a secret. */
  function inField(key: string, field: string): string {
    const named = `"${key}": "x"`;
    return field && mask(named) !== named ? MASK : (inJson(field) ?? inText(field));
  }

  return (text: string): string =>
    inJson(text) ??
    text
      .split('\n')
      .map((row) => inJson(row) ?? inText(row))
      .join('\n');
}

import { parseJson } from '../lib/files/json.ts';
import { mask } from '../lib/text/mask.ts';

const SECRET_VARIABLE = /(?:^|_)(?:API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?)(?:_|$)/i;
/** A shorter value, a number or a path would also match ordinary text. */
const SECRET_VALUE = /^(?![/~]|\d+$).{8,}/s;

/**
 * Gives a function that takes credentials out of a transcript: those of the run's environment, which an agent that
 * runs `env` prints, and whatever has the shape of one. JSON stays JSON, and each row keeps its number.
 */
export function redactor(env: NodeJS.ProcessEnv): (text: string) => string {
  const secrets = Object.entries(env).flatMap(([name, value = '']) =>
    SECRET_VARIABLE.test(name) && SECRET_VALUE.test(value) ? [value] : [],
  );
  const inText = (text: string) => mask(secrets.reduce((rest, secret) => rest.replaceAll(secret, '[masked]'), text));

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
    return field && mask(named) !== named ? '[masked]' : (inJson(field) ?? inText(field));
  }

  return (text) =>
    inJson(text) ??
    text
      .split('\n')
      .map((row) => inJson(row) ?? inText(row))
      .join('\n');
}

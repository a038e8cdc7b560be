import { quoted } from '../../analyzer/findings/findings.ts';
import { parseJson } from '../../lib/files/json.ts';
import { printable } from '../../lib/text/printable.ts';
import { endOf } from '../failure.ts';
import type { Ended } from '../scratch.ts';

const ERROR_FIELD = /^(?:errors?|message|msg|detail|reason)$/i;
const ERROR_ROW = /^\W*(?:[\w.-]+: )?(?:\w*error|fatal|npm err)\b.*\w|^\s*[✖✗✘×❌]/i;

function messagesIn(value: unknown, key = ''): string[] {
  if (typeof value === 'string') return ERROR_FIELD.test(key) ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((item) => messagesIn(item, key));
  return Object.entries(value ?? {}).flatMap(([name, field]) => messagesIn(field, name));
}

/** What a failed command said of its failure: its JSON's message, its row that opens with "error", or its last words. */
export function errorIn(output: string): string {
  const text = printable(output);
  const json = parseJson(/^[[{][\s\S]*[\]}]$/m.exec(text)?.[0] ?? '');
  const rows = text.split('\n').filter((row) => /[\p{L}\d]/u.test(row) && !/^\s+at /.test(row));
  const messages = messagesIn(json ?? parseJson(rows.at(-1) ?? ''));
  if (messages.length > 0) return messages.slice(0, 2).join(' ');
  const at = rows.findIndex((row) => ERROR_ROW.test(row));
  if (at < 0) return rows.slice(-3).join(' ');
  return rows.slice(at, at + (rows[at]?.trimEnd().endsWith(':') ? 2 : 1)).join(' ');
}

/** How a command failed, as the end of a sentence. It is masked first, since a cut could hide a secret's shape. */
export function failureOf({ exit, timedOut, stdout }: Ended, clean: (text: string) => string): string {
  const said = clean(errorIn(endOf(stdout)));
  return `${timedOut ? 'ran out of time' : `exited with ${exit}`}${said && `: ${quoted(said, 300)}`}`;
}

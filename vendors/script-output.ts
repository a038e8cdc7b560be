// Some hosts let the model call its tools from a script. The model then sees only what the script prints.
import { isObject, parseJson } from '../lib/files/json.ts';
import { identifier, integer, numberIn, object, string } from './fields.ts';
import type { Context } from './format.ts';

/** What the model got from one tool call. */
export interface Piece {
  text: string;
  exit?: number;
  /** The session in which the command goes on. */
  task?: string;
}

/** A script may print a result object, alone or inside others. Its text is then JSON inside a string. */
function piecesIn(value: unknown, depth = 0): Piece[] {
  if (depth > 4 || typeof value !== 'object' || value === null) return [];
  if (isObject(value) && typeof value.output === 'string') {
    const exit = integer(value.exit_code ?? object(value.metadata).exit_code);
    return [{ text: value.output, exit, task: identifier(value.session_id) || undefined }];
  }
  if (isObject(value) && value.type === 'text') return [{ text: string(value.text) }];
  return Object.values(value).flatMap((inner) => piecesIn(inner, depth + 1));
}

/** The outputs in one thing that a script printed. */
export function piecesOf(block: string): Piece[] {
  const text = block.replace(/^Warning: truncated output .*\nTotal output lines: \d+\n+/, '');
  if (!/^[[{"]/.test(text)) return [{ text }];
  const value = parseJson(text);
  if (typeof value === 'string') return [{ text: value }];
  const pieces = piecesIn(value);
  if (pieces.length > 0) return pieces;
  const start = text.slice(0, 500).indexOf('"output":"');
  if (value !== undefined || start < 0) return [{ text }];
  // Cutting the middle out of a large result breaks its JSON, so the escapes are undone one by one.
  const body = text.slice(start + 10).replace(/"\}\s{0,2}$/, '');
  const unescaped = body.replace(/\\(?:u[\da-f]{4}|["\\/bfnrt])/gi, (sequence) => string(parseJson(`"${sequence}"`)));
  return [{ text: unescaped, exit: numberIn(text.slice(0, start), /"exit_code":(\d+)/) }];
}

/** A line that stands in the script's own source was echoed by the agent. */
export function withoutOwnLines(text: string, script: string, { mayHoldLine }: Context): string {
  if (!mayHoldLine(script)) return text;
  const literals = new Set(script.split(/["'`\n]|\\n/).map((literal) => literal.trim()));
  return text
    .split('\n')
    .filter((row) => !(literals.has(row.trim()) && mayHoldLine(row)))
    .join('\n');
}

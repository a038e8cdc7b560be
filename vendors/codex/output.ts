import { isObject, parseJson } from '../../lib/files/json.ts';
import { identifier, integer, numberIn, object, string, textOf } from '../fields.ts';

/** What the model got from one tool call. */
export interface Piece {
  text: string;
  exit?: number;
  /** The session in which the command goes on. */
  task?: string;
}

export interface Output {
  pieces: Piece[];
  /** The cell in which a script goes on. */
  cell?: string;
  /** A hook's reason for refusing the call. */
  denial?: string;
  /** Text that came in place of the output, as a PostToolUse hook's reason does. */
  replacement?: string;
}

const HEADER = /^(?:Chunk ID|Exit code|Wall time|Command|Script (?:completed|failed|running|terminated))\b/;
const DENIAL = /^(?:Command|Tool call) blocked by PreToolUse hook: /;

/** About how many characters Codex took out of the middle of a text. It reckons four to a token. */
export function cutIn(text: string): number {
  const at = text.indexOf(' truncated…');
  const [, count = 0, unit] = at < 0 ? [] : (/…(\d+) (tokens|chars)$/.exec(text.slice(Math.max(0, at - 30), at)) ?? []);
  return Number(count) * (unit === 'tokens' ? 4 : 1);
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

function decode(block: string): Piece[] {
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

export function readOutput(output: unknown): Output {
  const [first = '', ...rest] = Array.isArray(output)
    ? output.map((block) => textOf([block]))
    : [string(object(output).content ?? output)];
  const end = HEADER.test(first) ? first.search(/^Output:$/m) : -1;
  const header = end < 0 ? '' : first.slice(0, end);
  const body = end < 0 ? first : first.slice(end + 8);
  const blocks = body === '' && rest.length > 0 ? rest : [body, ...rest];

  const last = blocks.at(-1) ?? '';
  const errorAt = header.startsWith('Script failed') ? last.search(/^Script error:$/m) : -1;
  const error = errorAt < 0 ? undefined : last.slice(errorAt + 14);
  if (error !== undefined) blocks.splice(-1, 1, ...(errorAt > 0 ? [last.slice(0, errorAt)] : []));
  const message = error ?? (header || /^[[{]/.test(body) ? '' : body);
  if (DENIAL.test(message)) return { pieces: [], denial: message.replace(DENIAL, '').replace(/\. Command: .*$/s, '') };

  const exit = numberIn(header, /^(?:Process exited with code|Exit code:) (-?\d+)/m);
  const task = /^Process running with session ID (\d+)/m.exec(header)?.[1];
  const isCommand = exit !== undefined || task !== undefined;
  return {
    pieces: isCommand ? [{ text: blocks.join('\n'), exit, task }] : blocks.flatMap(decode),
    cell: /^Script running with cell ID (\S+)/.exec(header)?.[1],
    replacement: message && !/^\w*Error\b/.test(message) ? message : undefined,
  };
}

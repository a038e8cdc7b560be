import { numberIn, object, string, textOf } from '../fields.ts';
import { type Piece, piecesOf } from '../script-output.ts';

export interface Output {
  pieces: Piece[];
  /** The cell in which a script goes on. */
  cell?: string;
  /** A hook's reason for refusing the call. */
  denial?: string;
  /** A person, a policy or a reviewer turned the call down. */
  declined?: true;
  /** Text that came in place of the output, as a PostToolUse hook's reason does. */
  replacement?: string;
}

const HEADER = /^(?:Chunk ID|Exit code|Wall time|Command|Script (?:completed|failed|running|terminated))\b/;
const DECLINED =
  /^(?:\w*Error: )?(?:\w+ failed(?: for `.*?`)?: CreateProcess \{ message: "Rejected\(|(?:exec command|patch) rejected by user)/s;
const DENIAL = /^(?:Command|Tool call) blocked by PreToolUse hook: /;

/** About how many characters Codex took out of the middle of a text. It reckons four to a token. */
export function cutIn(text: string): number {
  const at = text.indexOf(' truncated…');
  const [, count = 0, unit] = at < 0 ? [] : (/…(\d+) (tokens|chars)$/.exec(text.slice(Math.max(0, at - 30), at)) ?? []);
  return Number(count) * (unit === 'tokens' ? 4 : 1);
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
  if (DECLINED.test(message)) return { pieces: error === undefined ? [] : blocks.flatMap(piecesOf), declined: true };

  const exit = numberIn(header, /^(?:Process exited with code|Exit code:) (-?\d+)/m);
  const task = /^Process running with session ID (\d+)/m.exec(header)?.[1];
  const isCommand = exit !== undefined || task !== undefined;
  return {
    pieces: isCommand ? [{ text: blocks.join('\n'), exit, task }] : blocks.flatMap(piecesOf),
    cell: /^Script running with cell ID (\S+)/.exec(header)?.[1],
    replacement: message && !/^\w*Error\b/.test(message) ? message : undefined,
  };
}

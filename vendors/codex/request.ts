import type { Piece } from '../script-output.ts';
import type { Call, EventBase } from '../timeline.ts';
import type { readOutput } from './output.ts';
import { onlyRows, printsWhole } from './printed.ts';

/** Codex's own record of a command that ended. The model may have seen all of its output, a part, or none. */
export interface Execution {
  base: EventBase;
  output: string;
  exit?: number;
}

export interface Part {
  call: Call;
  execution?: Execution;
  conditional?: boolean;
}

/** One call of the model. In code mode it is a script, which makes any number of tool calls. */
export interface Request {
  id: string;
  template: Pick<Call, keyof EventBase | 'reply' | 'cwd' | 'model'>;
  /** The script's source, in code mode. */
  script: string | undefined;
  parts: Part[];
  /** It makes a call whose command is known only once it has run. */
  computed: boolean;
}

/** What the model got back for a request. */
export type Answer = ReturnType<typeof readOutput>;

export const printedIn = ({ pieces }: Answer): string => pieces.map((piece) => piece.text).join('\n');

export const wasExecuted = ({ parts }: Request): boolean => parts.some((part) => part.execution);

/** Where a script's output cannot be shared out, its commands are taken as one compound command. */
export function mergeCommands(request: Request): void {
  const shells = request.parts.flatMap(({ call }) => (call.tool === 'shell' ? [call] : []));
  const [first] = shells;
  if (!first || shells.length === 1) return;
  first.command = shells.map((call) => call.command).join('\n');
  request.parts = request.parts.filter(({ call }) => call === first || call.tool !== 'shell');
}

/** What a hook gave the model in place of the output of commands that ran. */
export function replacementIn(request: Request, { replacement }: Answer): string | undefined {
  if (replacement === undefined || !wasExecuted(request)) return undefined;
  return request.parts.some((part) => part.execution?.output.includes(replacement)) ? undefined : replacement;
}

/** Each part, with what the model got of its output. `oneEach`: the answer has a piece for each, in order. */
export function shareOut(request: Request, answer: Answer, oneEach: boolean): [Part, Piece | undefined][] {
  const { parts, script } = request;
  const printed = printedIn(answer);
  const rows = new Set(wasExecuted(request) ? printed.split('\n').map((row) => row.trim()) : []);
  const speaker = parts.find(({ call }) => /^(?:shell|poll|mcp)$/.test(call.tool));
  return parts.map((part, index) => {
    const output = part.execution?.output;
    const own = oneEach ? answer.pieces[index] : undefined;
    if (script && output !== undefined && printsWhole(printed, output)) return [part, { ...own, text: output }];
    if (output !== undefined && parts.length > 1) return [part, { text: onlyRows(output, rows) }];
    return [part, own ?? (part === speaker ? { ...answer.pieces.at(-1), text: printed } : undefined)];
  });
}

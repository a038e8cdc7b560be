// pi records which calls a `codemode` script made and how each ended, but of their outputs only what it printed.
import type { JsonObject } from '../../lib/files/json.ts';
import { object, objects, string, textOf } from '../fields.ts';
import type { Context } from '../format.ts';
import { type Piece, piecesOf, withoutOwnLines } from '../script-output.ts';
import type { Call, EventBase, Result, TimelineEvent } from '../timeline.ts';
import { denialOf, exitIn, isReason, resultOf } from './result.ts';
import { actionOf } from './tools.ts';

export interface Script {
  call: Call;
  source: string;
}

interface NestedCall {
  call: Call;
  status: Result['status'];
  error: string;
}

const HEADER = /^Script (?:completed|failed)\n(?:Wall time .*\nOutput:\n*)?/;
const BETWEEN_ITEMS = /^(?:==> text \d+\/\d+ <==|<\/?console_output>)$\n?/m;
const SCRIPT_ERROR = /^Script error:$/m;
/** pi keeps only the start of a longer error, without the exit code that tells it from a block. */
const LONGEST_ERROR = 500;

function nestedCalls({ call }: Script, message: JsonObject): NestedCall[] {
  const { row, time, reply, cwd, model } = call;
  return objects(object(message.nestedCalls).calls).map((made, index) => {
    const [id, name, error] = [`${call.id}/${index}`, string(made.name), string(made.error)];
    const key = call.key && `${call.key}/${index}`;
    const failure = error.length < LONGEST_ERROR && isReason(error, name) ? 'denied' : 'failed';
    return {
      call: { type: 'call', row, time, key, id, name, reply, cwd, model, ...actionOf(name, object(made.arguments)) },
      status: made.status === 'ok' ? 'ok' : made.status === 'error' ? failure : undefined,
      error,
    };
  });
}

/** Where the output cannot be shared out among the commands, they are taken as one that ended as the last did. */
function asOneCommand(calls: NestedCall[]): NestedCall[] {
  const commands = calls.flatMap(({ call }) => (call.tool === 'shell' ? call.command : []));
  const last = calls.findLast(({ call }) => call.tool === 'shell');
  return calls.flatMap((each) => {
    if (each !== last) return each.call.tool === 'shell' ? [] : each;
    return { ...each, call: { ...each.call, tool: 'shell', command: commands.join('\n') } };
  });
}

/** The calls of a script, and what the model got of each. There are none where it called no tool. */
export function scriptEvents(script: Script, message: JsonObject, base: EventBase, context: Context): TimelineEvent[] {
  const whole = textOf(message.content);
  const [printed = ''] = withoutOwnLines(whole.replace(HEADER, ''), script.source, context).split(SCRIPT_ERROR, 1);
  const pieces = printed.split(BETWEEN_ITEMS).flatMap((item) => (item.trim() ? piecesOf(item) : []));
  const made = nestedCalls(script, message);
  const denied = made.filter(({ status }) => status === 'denied');
  const ran = made.filter(({ status }) => status !== 'denied');
  const hasOneEach = pieces.length === ran.length;
  const calls = hasOneEach ? ran : asOneCommand(ran);
  const speaker = calls.find(({ call }) => call.tool === 'shell' || call.tool === 'mcp') ?? calls[0];
  const all: Piece = { text: pieces.map(({ text }) => text).join('\n') };
  const { cut, sideFile } = resultOf(message, whole, base);
  const at = ({ key }: Call) => ({ ...base, key: key && `${key} out` });

  const results = calls.map((each, index): Result => {
    const { call, status, error } = each;
    const piece = hasOneEach ? pieces[index] : each === speaker ? all : undefined;
    const exit = piece?.exit ?? exitIn(error);
    const result: Result = { type: 'result', ...at(call), call: call.id, text: piece?.text ?? '', status, exit };
    return each === speaker ? { ...result, cut, sideFile } : result;
  });
  const denials = denied.flatMap(({ call, error }) =>
    denialOf(at(call), call.id, error, whole.includes(error) ? error : ''),
  );
  return [...[...calls, ...denied].map(({ call }) => call), ...results, ...denials];
}

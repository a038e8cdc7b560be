// What a hook's payload leaves out about a call, and the model's own words in the transcript have.
import { resolve } from 'node:path';
import { parseJson } from '../../lib/files/json.ts';
import { object, optional, string } from '../fields.ts';
import type { Payload } from '../host.ts';
import { objectIn, recentRows } from '../payload.ts';

const CALL = /"type":"(?:function_call|custom_tool_call)"/;
const OUTPUT = /"type":"(?:function_call|custom_tool_call)_output"/;
/** A script is searched, since a JavaScript parser takes longer to load than all the rest of a hook. */
const WORKDIR = /\bworkdir["']?\s*:\s*(?:("(?:[^"\\]|\\.)*")|'([^'\\]*)'|`([^`\\$]*)`)/;

/** The part of a script that runs this command. A command that the script computes is found only if it is alone. */
function partOf(script: string, command: string): string | undefined {
  const parts = script.split(/\bexec_command\s*\(/).slice(1);
  const spellings = [JSON.stringify(command), `'${command}'`, `\`${command}\``];
  return parts.length === 1 ? parts[0] : parts.find((part) => spellings.some((each) => part.includes(each)));
}

function workdirIn(calls: Payload[], id: string, command: string): string {
  const direct = calls.findLast((call) => call.call_id === id);
  if (direct) return string(objectIn(string(direct.arguments)).workdir);
  const script = string(calls.findLast((call) => call.name === 'exec')?.input);
  const [, doubleQuoted, ...plain] = WORKDIR.exec(partOf(script, command) ?? '') ?? [];
  return string(doubleQuoted ? parseJson(doubleQuoted) : plain.find(Boolean));
}

/** The calls of the reply that this one is part of: the last ones with no output between them. */
function lastCalls(payload: Payload): Payload[] {
  const rows = recentRows(payload);
  const is = (kind: RegExp) => (row: string) => kind.test(row.slice(0, 200));
  const upToLast = rows.slice(0, rows.findLastIndex(is(CALL)) + 1);
  const reply = upToLast.slice(upToLast.findLastIndex(is(OUTPUT)) + 1);
  const calls = reply.filter(is(CALL)).map((row) => object(objectIn(row).payload));
  // Where the transcript lags, its last calls are those of an earlier reply, and have been answered.
  const isAnswered = rows.slice(upToLast.length).some(is(OUTPUT));
  return isAnswered && !calls.some((call) => call.call_id === payload.tool_use_id) ? [] : calls;
}

/** The commands of one script share its id. */
export const replyOf = (payload: Payload): string | undefined => optional(lastCalls(payload)[0]?.call_id);

export function workdirOf(payload: Payload): string | undefined {
  if (payload.tool_name !== 'Bash') return undefined;
  const command = string(object(payload.tool_input).command);
  const workdir = workdirIn(lastCalls(payload), string(payload.tool_use_id), command);
  return workdir ? resolve(string(payload.cwd), workdir) : undefined;
}

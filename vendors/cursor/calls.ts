// A call in Cursor's stream is one field, such as `shellToolCall`, with its `args` and at last its `result`.
import type { JsonObject } from '../../lib/files/json.ts';
import { identifier, integer, object, objects, optional, string } from '../fields.ts';
import { hookHeard } from '../hook-heard.ts';
import type { EventBase, Result, TimelineEvent } from '../timeline.ts';
import { actionsBy, look, mcpUse, read, shell, toolsOf, type Use, write } from '../tools.ts';

const SUFFIX = 'ToolCall';
const BY_HOOK = /^[^\n]{0,200}? was blocked by a hook(?:: |\.)/;
/** Cursor adds these words of its own below a hook's reason. */
const OWN_ADVICE = /\n\n(?:To view or modify configured hooks|Agent note:)[\s\S]*/;

const byTable = actionsBy(
  toolsOf([
    [shell, 'shell'],
    [read, 'read'],
    [write, 'write edit delete'],
    [(input) => ({ tool: 'poll', task: identifier(input.get('taskId')) }), 'await'],
    [
      look,
      'ls glob grep semSearch readLints updateTodos readTodos webSearch webFetch fetch listMcpResources readMcpResource getMcpTools',
    ],
  ]),
);

export interface ToolCall {
  name: string;
  use: Use;
  args: JsonObject;
  result: JsonObject;
}

export function toolCallIn(wrapper: JsonObject): ToolCall {
  const field = Object.keys(wrapper).find((key) => key.endsWith(SUFFIX));
  const call = object(wrapper[field ?? 'function']);
  const [args, result] = [object(call.args), object(call.result)];
  const tool = field?.slice(0, -SUFFIX.length) ?? string(call.name);
  if (tool !== 'mcp') return { name: tool, use: byTable(tool, args), args, result };
  const name = `mcp__${string(args.providerIdentifier)}__${string(args.toolName ?? args.name)}`;
  return { name, use: mcpUse(name), args, result };
}

/** The output of a command, of a file that was read, or of an MCP tool. */
function outputOf({ interleavedOutput, stdout, stderr, outputHead, outputTail, content }: JsonObject): string {
  const streams = [stdout, stderr].some(Boolean) ? [stdout, stderr] : [outputHead, outputTail, content];
  const texts = [...streams, ...objects(content).map(({ text }) => object(text).text)];
  return string(interleavedOutput) || texts.map(string).filter(Boolean).join('\n');
}

/** A result has one field that tells how the call ended. A field whose value is 0 or empty may be left out. */
export function resultEvents(base: EventBase, call: string, { use, result }: ToolCall): TimelineEvent[] {
  const { success, failure, timeout, spawnError, error, rejected, permissionDenied, isBackground } = result;
  const ending = object(success ?? failure ?? timeout ?? spawnError ?? error ?? rejected ?? permissionDenied);
  const complaint = string(ending.reason ?? ending.error ?? ending.errorMessage);
  const common = { type: 'result', ...base, call } as const;
  if (BY_HOOK.test(complaint)) {
    const reason = complaint.replace(BY_HOOK, '').replace(OWN_ADVICE, '');
    const heard = hookHeard({ ...base, key: base.key && `${base.key} hook` }, 'PreToolUse', reason, {
      outcome: 'denied',
    });
    return [{ ...common, text: '', status: 'denied' }, ...heard];
  }
  const task = isBackground ? identifier(ending.shellId) || call : undefined;
  const exit = use.tool === 'shell' && !task ? (integer(ending.exitCode) ?? (success ? 0 : undefined)) : undefined;
  const sideFile = optional(object(ending.outputLocation).filePath);
  let status: Result['status'] = success && !exit && !ending.isError ? 'ok' : 'failed';
  if (rejected || permissionDenied) status = 'declined';
  else if (task || Object.keys(ending).length + Number(Boolean(success)) === 0) status = undefined;
  const cut = sideFile !== undefined || Boolean(ending.elidedChars);
  return [{ ...common, text: outputOf(ending) || complaint, status, exit, task, sideFile, cut }];
}

import type { JsonObject } from '../../files/json.ts';
import { parseJson } from '../../files/json.ts';
import { numberIn, object, objects, optional, statusOf, string, textOf } from '../fields.ts';
import type { Format } from '../format.ts';
import { type Call, type EventBase, TIMELINE_VERSION } from '../timeline.ts';
import type { Tools } from '../tools.ts';
import { actionsAmong } from './tools.ts';

const PROMPT = /^(?:\([\w.-]+\) )?[\w.-]+@[\w.-]+:\S*[#$](?: |$)/;

/** Terminus types keystrokes, which some trajectories keep only inside the model's message. */
function keystrokesOf(step: JsonObject, calls: JsonObject[]): string {
  const typed =
    calls.length > 0
      ? calls.map((call) => object(call.arguments))
      : objects(object(parseJson(string(step.message))).commands);
  return typed
    .map(({ keystrokes }) => string(keystrokes).trimEnd())
    .filter(Boolean)
    .join('\n');
}

/** A terminal screen can still show earlier output, and it echoes each command behind a prompt. */
function newOutput(screen: string, command: string): string {
  const rows = screen.split('\n');
  const first = command.split('\n', 1)[0]?.slice(0, 40) ?? '';
  const start = rows.findLastIndex((row) => PROMPT.test(row) && row.includes(first));
  return rows
    .slice(start + 1)
    .filter((row) => !PROMPT.test(row))
    .join('\n');
}

export const atifTrajectory = (tables: Tools[]): Format => ({
  title: 'ATIF trajectory',
  host: 'atif',
  recognises: (record) =>
    string(record.schema_version).startsWith('ATIF') || ('step_id' in record && 'source' in record),
  open({ emit }) {
    const actionOf = actionsAmong(tables);
    let defaultModel: string | undefined;
    return {
      read(step, row) {
        if ('steps' in step) {
          defaultModel = optional(object(step.agent).model_name);
          // Harbor gives trajectories one placeholder id, so each file is a session of its own.
          emit({ type: 'timeline', version: TIMELINE_VERSION, host: string(object(step.agent).name) || 'atif' });
        }
        if (!('step_id' in step) || step.is_copied_context) return true;
        const base: EventBase = { row, time: optional(step.timestamp) };
        if (step.source === 'user') emit({ type: 'prompt', ...base, text: textOf(step.message) });
        if (step.source !== 'agent') return step.source === 'user' || step.source === 'system';

        emit({ type: 'notice', ...base, kind: 'reply' });
        const model = optional(step.model_name) ?? defaultModel;
        const recorded = objects(step.tool_calls);
        const command = keystrokesOf(step, recorded);
        const calls: Call[] = command
          ? [{ type: 'call', ...base, id: `step ${row}`, name: 'terminal', model, tool: 'shell', command }]
          : recorded.map((call) => {
              const name = string(call.function_name);
              return {
                type: 'call',
                ...base,
                id: string(call.tool_call_id),
                name,
                model,
                ...actionOf(name, object(call.arguments)),
              };
            });
        for (const call of calls) emit(call);
        for (const [index, result] of objects(object(step.observation).results).entries()) {
          const call = (command ? undefined : optional(result.source_call_id)) ?? (calls[index] ?? calls[0])?.id;
          const text = textOf(result.content);
          const exit = numberIn(text.slice(-300), /exit code:? (\d+)/i);
          if (call !== undefined)
            emit({
              type: 'result',
              ...base,
              call,
              text: command ? newOutput(text, command) : text,
              exit,
              status: statusOf(exit),
            });
        }
        return true;
      },
    };
  },
});

import { type JsonObject, parseJson } from '../../lib/files/json.ts';
import { identifier, numberIn, object, objects, optional, statusOf, string, sumOf, textOf } from '../fields.ts';
import type { Call, EventBase, Result, TimelineEvent } from '../timeline.ts';
import type { Use } from '../tools.ts';
import type { Unfold } from '../vendor.ts';

/** What the steps of one trajectory share. */
export interface Speaker {
  agent?: string;
  model?: string;
  actionOf(name: string, input: JsonObject): Use;
  unfold(call: Parameters<Unfold>[0]): TimelineEvent[] | undefined;
}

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

function callsAndResults(step: JsonObject, base: EventBase, speaker: Speaker): (Call | Result)[] {
  const model = optional(step.model_name) ?? speaker.model;
  const recorded = objects(step.tool_calls);
  const command = keystrokesOf(step, recorded);
  const calls: Call[] = command
    ? [
        {
          type: 'call',
          ...base,
          id: `step ${identifier(step.step_id)}`,
          name: 'terminal',
          model,
          tool: 'shell',
          command,
        },
      ]
    : recorded.map((call) => {
        const [id, name] = [string(call.tool_call_id), string(call.function_name)];
        return { type: 'call', ...base, id, name, model, ...speaker.actionOf(name, object(call.arguments)) };
      });
  const results = objects(object(step.observation).results).flatMap((result, index): Result[] => {
    const call = (command ? undefined : optional(result.source_call_id)) ?? (calls[index] ?? calls[0])?.id;
    if (call === undefined) return [];
    const content = textOf(result.content);
    const exit = numberIn(content.slice(-300), /exit code:? (\d+)/i);
    const text = command ? newOutput(content, command) : content;
    return [{ type: 'result', ...base, call, text, exit, status: statusOf(exit) }];
  });
  return [...calls, ...results];
}

/** As `callsAndResults`, with the calls inside each script in its place. All calls of a step come before its results. */
function unfolded(step: JsonObject, base: EventBase, speaker: Speaker): TimelineEvent[] {
  const events = callsAndResults(step, base, speaker);
  const scripts = new Map<string, TimelineEvent[]>();
  for (const call of objects(step.tool_calls)) {
    const [id, name, input] = [string(call.tool_call_id), string(call.function_name), object(call.arguments)];
    const output = events.find((event): event is Result => event.type === 'result' && event.call === id)?.text;
    const inner = speaker.unfold({ id, name, input, output, base, model: optional(step.model_name) ?? speaker.model });
    if (inner) scripts.set(id, inner);
  }
  return events.flatMap((event) => {
    const inner = scripts.get(event.type === 'call' ? event.id : event.call);
    return inner?.filter(({ type }) => (type === 'call') === (event.type === 'call')) ?? event;
  });
}

/** Undefined for a step from a source that is not known. */
export function eventsOf(step: JsonObject, row: number, speaker: Speaker): TimelineEvent[] | undefined {
  if (step.is_copied_context) return [];
  const base: EventBase = { row, time: optional(step.timestamp), agent: speaker.agent };
  const source = string(step.source).trim().toLowerCase();
  if (source === 'user') return [{ type: 'prompt', ...base, text: textOf(step.message) }];
  if (source !== 'agent') return source === 'system' ? [] : undefined;
  // `prompt_tokens` holds the cached ones.
  const { prompt_tokens, completion_tokens } = object(step.metrics);
  const [input, output] = [sumOf(prompt_tokens), sumOf(completion_tokens)];
  const usage: TimelineEvent[] = input + output > 0 ? [{ type: 'usage', ...base, input, output }] : [];
  return [{ type: 'notice', ...base, kind: 'reply' }, ...usage, ...unfolded(step, base, speaker)];
}

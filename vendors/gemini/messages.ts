import type { JsonObject } from '../../lib/files/json.ts';
import { resolvePath } from '../../lib/shell/paths.ts';
import { numberIn, splitTagged, string, unescapeXml } from '../fields.ts';
import { hookHeard } from '../hook-heard.ts';
import type { Call, EventBase, Result, TimelineEntry } from '../timeline.ts';
import { actionOf } from './tools.ts';

export const POINTER = 'full output see: ';
const DENIAL = /^Tool execution blocked: /;
/** Any other row that starts with `Error:` may be the command's own last words. */
const TRAILER = /^(?:(?:Exit Code|Signal|Background PIDs|Process Group PGID): |Error: \(none\)|Stderr: \(empty\))/;

const hook = (base: EventBase, event: string, text: string, index: number, outcome: 'ok' | 'denied' = 'ok') =>
  hookHeard({ ...base, key: base.key && `${base.key} ${event} ${index}` }, event, text, { outcome, cut: false });

export function callEvent(
  base: EventBase,
  id: string,
  name: string,
  args: JsonObject,
  root?: string,
  isMcp?: boolean,
): Call {
  const folder = string(args.dir_path ?? args.directory);
  const action = actionOf(name, args, isMcp || undefined);
  const cwd = folder && action.tool === 'shell' ? resolvePath(root ?? '.', folder) : root;
  return { type: 'call', ...base, id, name, cwd, ...action };
}

/** A user message holds the prompt and, inline, what hooks added. Events get Claude Code's names, so that lines compare. */
export function promptEvents(base: EventBase, parts: string[], isFirst: boolean): TimelineEntry[] {
  const events: TimelineEntry[] = [];
  for (const part of parts) {
    const { inside, outside } = splitTagged(part, 'hook_context');
    const isPrompt = outside.trim() !== '' && !outside.startsWith('<session_context>');
    const opens = part.startsWith('<hook_context>') && events.length === 0 && (isPrompt || isFirst);
    const contexts = inside.flatMap((text, index) =>
      hook(base, opens && index === 0 ? 'SessionStart' : 'UserPromptSubmit', unescapeXml(text), events.length + index),
    );
    const prompt: TimelineEntry[] = isPrompt ? [{ type: 'prompt', ...base, text: outside.trim() }] : [];
    events.push(...prompt, ...contexts);
  }
  return events;
}

/** Takes the wrapping off an output. Only a command's has a trailer, which leaves out an exit code of 0. */
function reportIn(wrapped: string): Pick<Result, 'text' | 'exit' | 'status'> & { body: string } {
  const rows = wrapped
    .replace(/<\/?(?:untrusted_context|tool_output_masked)(?: [^>\n]{0,500})?>/g, '')
    .trim()
    .split('\n');
  let trailer = '';
  while (TRAILER.test(rows.at(-1) ?? '')) trailer += `${rows.pop()}\n`;
  const body = rows.join('\n');
  if (!trailer) return { body, text: body };
  const start = body.search(/^(?:Output|Stdout): /m);
  const text = start < 0 ? body : body.slice(start + 8);
  const exit = numberIn(trailer, /^Exit Code: (\d+)/m);
  const status = exit || /^Signal: (?!\(none\)|0$)/m.test(trailer) ? 'failed' : 'ok';
  return { body, text: body.startsWith('Stdout', start) ? text.replace(/^Stderr: /m, '') : text, exit, status };
}

/** A tool's response: the output inside Gemini CLI's own wrapping, and what hooks added or put in its place. */
export function responseEvents(
  base: EventBase,
  call: string,
  output: string,
  error: string,
  display: string,
): TimelineEntry[] {
  if (DENIAL.test(error)) {
    return [
      { type: 'result', ...base, call, text: '', status: 'denied' },
      ...hook(base, 'PreToolUse', error.replace(DENIAL, ''), 0, 'denied'),
    ];
  }
  if (display.startsWith('Tool result blocked: ')) {
    return [
      { type: 'result', ...base, call, text: '' },
      ...hook(base, 'PostToolUse', error || display.slice(21), 0, 'denied'),
    ];
  }
  const whole = output || error;
  // Context is appended, so tags anywhere else are part of what a file or command showed.
  const { inside, outside } = whole.endsWith('</hook_context>')
    ? splitTagged(whole, 'hook_context')
    : { inside: [], outside: whole };
  const { body, text, exit, status } = reportIn(outside);
  const result: Result = { type: 'result', ...base, call, text, exit, status };
  if (error && !output)
    result.status = /^\[?(?:Operation Cancelled|User (?:cancelled|denied))/.test(error) ? 'declined' : 'failed';
  result.sideFile = /^Output too large\. .{0,100}\s?For full output see: (.+)/.exec(body)?.[1];
  result.cut = result.sideFile !== undefined;
  result.task = /^Command (?:moved to|is running in) background.{1,3}PID: (\d+)/.exec(result.text)?.[1];
  return [result, ...inside.flatMap((text, index) => hook(base, 'PostToolUse', unescapeXml(text), index))];
}

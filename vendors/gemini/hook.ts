import { readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { numberIn, object, optional, string, textOf } from '../fields.ts';
import type { HookEvent, Host, Payload, ToolCall, ToolResult } from '../host.ts';
import { idOf, objectIn, questionsIn, rowsOf, sumTokens } from '../payload.ts';
import { CONTEXT_LIMIT, envelopeOf, probesNamed, unknownEvent } from '../protocol.ts';
import { FILE, obstacles } from './hook-settings.ts';
import { actionOf } from './tools.ts';
import { tokensOf } from './usage.ts';

/** What the model gets of a command's long output. The hook gets all of it. */
const [HEAD, TAIL] = [8000, 32_000];
const WRAPPER = /^<untrusted_context[^>\n]{0,500}>\n(?:Output: )?|\n<\/untrusted_context>$/g;

const RECORDED_AS = new Map(
  Object.entries({
    BeforeAgent: 'UserPromptSubmit',
    BeforeTool: 'PreToolUse',
    AfterTool: 'PostToolUse',
    AfterAgent: 'Stop',
  }),
);

function resultOf(response: Payload, isShell: boolean): ToolResult {
  const whole = textOf(response.llmContent).replace(WRAPPER, '');
  const exit = numberIn(whole.slice(-200), /^Exit Code: (\d+)$/m);
  const pid = numberIn(whole, /^Command (?:moved to|is running in) background\W+PID: (\d+)/);
  const cut = isShell && whole.length > HEAD + TAIL;
  const text = cut ? `${whole.slice(0, HEAD)}\n...\n${whole.slice(-TAIL)}` : whole;
  const status = exit || response.error ? 'failed' : 'ok';
  return { text, ...(cut && { cut, full: whole }), status, exit, task: pid?.toString(), pid };
}

function newestIn(folder: string): string | undefined {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  const files = readdirSync(folder).map((name) => join(folder, name));
  return files.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
}

/** The payload does not name a subagent's transcript. The one that was written last is its own. */
function subagentTokens(payload: Payload) {
  const folder = join(dirname(string(payload.transcript_path)), string(payload.session_id));
  return sumTokens(newestIn(folder) ?? '', ({ id, tokens }) =>
    tokens ? [string(id), tokensOf(object(tokens))] : undefined,
  );
}

/** A subagent's report is a string, or an object around one. */
const reportIn = (value: unknown): string => string(value) || Object.values(object(value)).map(string).join('\n');

function toolEvents(payload: Payload): HookEvent[] {
  const name = string(payload.tool_name);
  const input = object(payload.tool_input);
  const result = resultOf(object(payload.tool_response), name === 'run_shell_command');
  const answerTo = (_: Payload, index: number) => ({ answer: optional(object(objectIn(result.text).answers)[index]) });
  const call: ToolCall = {
    id: idOf(name, input),
    name,
    action: actionOf(name, input),
    cwd: resolve(string(payload.cwd), name === 'run_shell_command' ? string(input.dir_path) : ''),
    questions: name === 'ask_user' ? questionsIn(input, answerTo) : [],
  };
  const subagent = { agent: call.id, agentType: string(input.agent_name) };
  if (payload.hook_event_name === 'BeforeTool') {
    const before: HookEvent = { kind: 'beforeTool', call };
    if (name === 'invoke_agent') return [before, { kind: 'subagentStart', ...subagent }];
    if (name !== 'complete_task') return [before];
    return [before, { kind: 'subagentReport', message: reportIn(Object.values(input)[0]), again: false }];
  }
  const after: HookEvent = { kind: 'afterTool', call, result };
  if (name !== 'invoke_agent') return [after];
  const report = result.text.replace(/^.*?\nResult:\n/s, '');
  const message = reportIn(objectIn(report)) || report;
  return [after, { kind: 'subagentStop', ...subagent, message, tokens: () => subagentTokens(payload) }];
}

function eventsOf(payload: Payload): HookEvent[] {
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return [{ kind: 'start', fresh: payload.source === 'clear' }];
    case 'BeforeAgent': {
      // PreCompress fires before every model call, so only the transcript shows that a compaction took place.
      const compactions = () =>
        rowsOf(string(payload.transcript_path)).filter((line) => line.includes('"text":"<state_snapshot>')).length;
      const text = string(payload.prompt).replace(/^<hook_context>.*?<\/hook_context>\s*/s, '');
      return [{ kind: 'prompt', text, fromPerson: true, compactions }];
    }
    case 'BeforeTool':
    case 'AfterTool':
      return toolEvents(payload);
    case 'AfterAgent':
      return [{ kind: 'stop', again: payload.stop_hook_active === true }];
    default:
      return unknownEvent(payload);
  }
}

export const hook: Host = {
  title: 'Gemini CLI',
  startVariable: 'GEMINI_PROJECT_DIR',
  read(payload) {
    const envelope = envelopeOf(payload);
    return { ...envelope, recordedAs: RECORDED_AS.get(envelope.name) ?? envelope.name, events: eventsOf(payload) };
  },
  write(name, { context, refuse, notice }) {
    const reply: Payload = notice ? { systemMessage: notice } : {};
    if (refuse) return { ...reply, decision: name === 'BeforeTool' ? 'deny' : 'block', reason: refuse };
    return context ? { ...reply, hookSpecificOutput: { hookEventName: name, additionalContext: context } } : reply;
  },
  // It knows an "ask" decision, but a run without a terminal then waits for ever, and a hook cannot tell which it is in.
  canAsk: false,
  // A subagent's start shows only in its parent's call.
  canBrief: false,
  // It takes more, but the orientation should not depend on the host.
  contextLimit: CONTEXT_LIMIT,
  shell: { marker: 'GEMINI_CLI', session: [] },
  install: {
    file: FILE,
    events: ['SessionStart', 'BeforeAgent', 'BeforeTool', 'AfterTool', 'AfterAgent'],
    probes: probesNamed('BeforeAgent', 'BeforeTool', 'run_shell_command'),
    timeout: 60_000,
    accepts: ['comment'],
    afterwards: "Start gemini in this folder and trust it: an untrusted folder's hooks do not run.",
    obstacles,
  },
};

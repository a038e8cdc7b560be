import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { modifiedAt } from '../../hooks/flow/files.ts';
import { attempt, fingerprint, readLines } from '../../hooks/state/store.ts';
import type { HookEvent, Host, Payload, ToolCall, ToolResult } from '../host.ts';
import { count, fields, json, questionsIn, string, sumTokens, textIn } from '../payload.ts';
import { envelopeOf, promptNamed } from '../protocol.ts';
import type { Action } from '../timeline.ts';

function actionOf(name: string, input: Payload): Action {
  const paths = [string(input.file_path)];
  if (name === 'run_shell_command') return { tool: 'shell', command: string(input.command) };
  if (name === 'read_file') return { tool: 'read', paths };
  if (name === 'write_file' || name === 'replace') return { tool: 'write', paths };
  if (name === 'read_background_output') return { tool: 'poll', task: String(count(input.pid)) };
  if (/^(?:glob|grep_search|list_directory|read_many_files|web_fetch|google_web_search|write_todos)$/.test(name))
    return { tool: 'look' };
  return { tool: name.startsWith('mcp_') ? 'mcp' : 'other' };
}

function resultOf(response: Payload): ToolResult {
  const text = textIn(response.llmContent).replace(/^<untrusted_context>\n(?:Output: )?|\n<\/untrusted_context>$/g, '');
  const exit = Number(/^Exit Code: (\d+)$/m.exec(text.slice(-200))?.[1]) || undefined;
  const task = /^Command (?:moved to|is running in) background\W+PID: (\d+)/.exec(text)?.[1];
  return { text, status: exit || response.error ? 'failed' : 'ok', exit, task, pid: Number(task) || undefined };
}

/** The payload does not name a subagent's transcript. The one that was written last is its own. */
function subagentTokens(payload: Payload) {
  const folder = join(dirname(string(payload.transcript_path)), string(payload.session_id));
  const files = (attempt(() => readdirSync(folder)) ?? []).map((name) => join(folder, name));
  return sumTokens(files.sort((a, b) => modifiedAt(b) - modifiedAt(a))[0] ?? '', ({ id, tokens }) => {
    const { input, output, thoughts } = fields(tokens);
    return tokens ? [string(id), { input: count(input), output: count(output) + count(thoughts) }] : undefined;
  });
}

/** A subagent's report is a string, or an object around one. */
const reportIn = (value: unknown): string => string(value) || Object.values(fields(value)).map(string).join('\n');

function toolEvents(payload: Payload): HookEvent[] {
  const name = string(payload.tool_name);
  const input = fields(payload.tool_input);
  const result = resultOf(fields(payload.tool_response));
  const answerTo = (_: Payload, index: number) => string(fields(json(result.text).answers)[index]);
  const call: ToolCall = {
    // There is no call id, but both events of a call carry the same input.
    id: fingerprint(name + JSON.stringify(input)),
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
  const message = reportIn(json(report)) || report;
  return [after, { kind: 'subagentStop', ...subagent, message, tokens: () => subagentTokens(payload) }];
}

function eventsOf(payload: Payload): HookEvent[] {
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return [{ kind: 'start', fresh: payload.source === 'clear' }];
    case 'BeforeAgent': {
      // PreCompress fires before every model call, so only the transcript shows that a compaction took place.
      const compactions = () =>
        readLines(string(payload.transcript_path)).filter((line) => line.includes('"text":"<state_snapshot>')).length;
      const text = string(payload.prompt).replace(/^<hook_context>.*?<\/hook_context>\s*/s, '');
      return [{ kind: 'prompt', text, fromPerson: true, compactions }];
    }
    case 'BeforeTool':
    case 'AfterTool':
      return toolEvents(payload);
    case 'AfterAgent':
      return [{ kind: 'stop', again: payload.stop_hook_active === true }];
    default:
      return [];
  }
}

export const hook: Host = {
  title: 'Gemini CLI',
  read: (payload) => ({ ...envelopeOf(payload), events: eventsOf(payload) }),
  write(name, { context, refuse, notice }) {
    const reply: Payload = notice ? { systemMessage: notice } : {};
    if (refuse) return { ...reply, decision: name === 'BeforeTool' ? 'deny' : 'block', reason: refuse };
    return context ? { ...reply, hookSpecificOutput: { hookEventName: name, additionalContext: context } } : reply;
  },
  // It knows an "ask" decision, but a run without a terminal then waits for ever, and a hook cannot tell which it is in.
  canAsk: false,
  shell: { marker: 'GEMINI_CLI', session: [] },
  install: {
    file: '.gemini/settings.json',
    events: ['SessionStart', 'BeforeAgent', 'BeforeTool', 'AfterTool', 'AfterAgent'],
    prompt: promptNamed('BeforeAgent'),
    timeout: 60_000,
    startFolder: '$(pwd)',
    afterwards: "Start gemini in this folder and trust it: an untrusted folder's hooks do not run.",
    obstacles: ({ hooksConfig }) =>
      fields(hooksConfig).enabled === false ? ['hooksConfig.enabled is false. Remove it.'] : [],
  },
};

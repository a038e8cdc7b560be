import type { Host, Payload, ToolResult } from '../host.ts';
import { count, fields, questionsIn, string, sumTokens, textIn } from '../payload.ts';
import { EVENTS, promptNamed, readWith, write } from '../protocol.ts';
import type { Action } from '../timeline.ts';

/** What the model gets of an output that went to a side file. */
const PREVIEW = 2000;

function actionOf(name: string, input: Payload): Action {
  const paths = [string(input.file_path) || string(input.notebook_path)];
  if (name === 'Bash') return { tool: 'shell', command: string(input.command) };
  if (name === 'Read') return { tool: 'read', paths };
  if (/^(?:Write|(?:Multi|Notebook)?Edit)$/.test(name)) return { tool: 'write', paths };
  if (/^(?:Glob|Grep|LS|Web\w+|TodoWrite|ToolSearch|Task(?:Create|Update|List|Get))$/.test(name))
    return { tool: 'look' };
  return { tool: name.startsWith('mcp__') ? 'mcp' : 'other' };
}

function resultOf(payload: Payload): ToolResult {
  if (payload.hook_event_name === 'PostToolUseFailure') {
    const text = string(payload.error);
    return { text, status: 'failed', exit: Number(/^Exit code (\d+)/.exec(text)?.[1]) || undefined };
  }
  const response = fields(payload.tool_response);
  const output = [string(response.stdout), string(response.stderr)].filter(Boolean).join('\n');
  const text =
    output || textIn(payload.tool_response) || textIn(response.content) || string(fields(response.file).content);
  return {
    text: response.persistedOutputPath ? text.slice(0, PREVIEW) : text,
    status: 'ok',
    task: string(response.backgroundOutputPath) || string(response.backgroundTaskId) || undefined,
  };
}

export const hook: Host = {
  title: 'Claude Code',
  read: readWith({
    tool: (name, input, response) => ({
      action: actionOf(name, input),
      questions:
        name === 'AskUserQuestion'
          ? questionsIn(input, ({ question }) => string(fields(fields(response).answers)[string(question)]))
          : [],
    }),
    result: resultOf,
    tokens: (transcript) =>
      sumTokens(transcript, (row) => {
        const { id, usage } = fields(row.message);
        if (row.type !== 'assistant' || !usage) return undefined;
        const used = fields(usage);
        const input =
          count(used.input_tokens) + count(used.cache_creation_input_tokens) + count(used.cache_read_input_tokens);
        return [string(id), { input, output: count(used.output_tokens) }];
      }),
  }),
  write,
  canAsk: true,
  shell: { marker: 'CLAUDECODE', session: ['CLAUDE_CODE_SESSION_ID'], outputLimit: 30_000 },
  install: {
    file: '.claude/settings.json',
    // No newer event than these: on older versions, one unknown name turns off every hook in the file.
    events: [...EVENTS, 'PostToolUseFailure'],
    prompt: promptNamed('UserPromptSubmit'),
    timeout: 60,
    startFolder: `\${CLAUDE_PROJECT_DIR:-$(pwd)}`,
    afterwards: 'Start Claude Code in this folder: from a subfolder it does not read these settings.',
    obstacles: (settings) => (settings.disableAllHooks === true ? ['disableAllHooks is set. Remove it.'] : []),
  },
};

import { join } from 'node:path';
import { readLines } from '../../hooks/state/store.ts';
import { patchedFiles } from '../../shell/patch.ts';
import type { Host, Payload } from '../host.ts';
import { count, fields, json, list, questionsIn, string, sumTokens, textIn } from '../payload.ts';
import { EVENTS, promptNamed, readWith, write } from '../protocol.ts';
import type { Action } from '../timeline.ts';

const FILE = '.codex/hooks.json';
const TRUST =
  'Start codex here, trust the project, and approve the hooks under /hooks. It skips untrusted hooks silently.';

function actionOf(name: string, input: Payload): Action {
  const command = string(input.command);
  if (name === 'Bash') return { tool: 'shell', command };
  if (name === 'apply_patch') return { tool: 'write', paths: patchedFiles(command) };
  if (/^(?:update_plan|web_search|view_image)$/.test(name)) return { tool: 'look' };
  return { tool: name.startsWith('mcp__') ? 'mcp' : 'other' };
}

export const hook: Host = {
  title: 'Codex',
  read: readWith({
    tool(name, input, response) {
      const answerTo = ({ id }: Payload) =>
        list(fields(fields(json(string(response)).answers)[string(id)]).answers).join(', ');
      return {
        action: actionOf(name, input),
        questions: name === 'request_user_input' ? questionsIn(input, answerTo) : [],
      };
    },
    // The payload has no exit code.
    result: ({ tool_response: response }) => ({ text: textIn(response) || textIn(fields(response).content) }),
    tokens: (transcript, agent) =>
      sumTokens(transcript, (row) => {
        const { thread_id: thread, response_id: id, usage } = fields(row.payload);
        // A subagent's file starts with a copy of its parent's history.
        if (row.type !== 'token_usage_record' || thread !== agent) return undefined;
        return [string(id), { input: count(fields(usage).input_tokens), output: count(fields(usage).output_tokens) }];
      }),
  }),
  write,
  canAsk: false,
  shell: { marker: 'CODEX_THREAD_ID', session: ['CODEX_THREAD_ID', 'CODEX_SESSION_ID'] },
  install: {
    file: FILE,
    events: EVENTS,
    prompt: promptNamed('UserPromptSubmit'),
    timeout: 60,
    startFolder: '$(pwd)',
    afterwards: TRUST,
    obstacles(_, root, env) {
      const config = join(env.CODEX_HOME ?? join(env.HOME ?? '', '.codex'), 'config.toml');
      const trusted = readLines(config).some((line) => line.includes(`${join(root, FILE)}:`));
      return trusted ? [] : [`${config} trusts none of these hooks. ${TRUST}`];
    },
  },
};

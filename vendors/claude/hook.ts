import { readIfPresent } from '../../lib/files/if-present.ts';
import { copilotGuest } from '../copilot/hook.ts';
import { cursorGuest } from '../cursor/hook.ts';
import { numberIn, object, objects, optional, string, textOf } from '../fields.ts';
import type { Host, Payload, Question, ToolResult } from '../host.ts';
import { objectIn, questionsIn, recentRows, sumTokens } from '../payload.ts';
import { CONTEXT_LIMIT, EVENTS, probesNamed, readWith, SKILL_EVENT, write } from '../protocol.ts';
import { viewOf } from '../view.ts';
import { vscodeGuest } from '../vscode/hook.ts';
import { FILE, LOCAL_FILE, obstacles } from './hook-settings.ts';
import { PREVIEW } from './preview.ts';
import { actionOf } from './tools.ts';
import { tokensOf } from './usage.ts';

function resultOf(payload: Payload): ToolResult {
  if (payload.hook_event_name === 'PostToolUseFailure') {
    const text = string(payload.error);
    return { text, status: 'failed', exit: numberIn(text, /^Exit code (\d+)/) };
  }
  const response = object(payload.tool_response);
  const output = [string(response.stdout), string(response.stderr)].filter(Boolean).join('\n');
  const text =
    output || textOf(payload.tool_response) || textOf(response.content) || string(object(response.file).content);
  const task = optional(response.backgroundOutputPath) ?? optional(response.backgroundTaskId);
  const sideFile = optional(response.persistedOutputPath);
  if (!sideFile) return { text, status: 'ok', task };
  return {
    text: text.slice(0, PREVIEW),
    status: 'ok',
    task,
    cut: true,
    sideFile,
    full: readIfPresent(sideFile) ?? text,
  };
}

function questionsOf(input: Payload, response: Payload): Question[] {
  // A question that timed out may come back with an option that nobody chose.
  const { answers, annotations, response: typed } = response.afkTimeoutMs == null ? response : object({});
  const alone = Array.isArray(input.questions) && input.questions.length === 1;
  return questionsIn(input, ({ question }) => {
    const { notes, unanswered } = object(object(annotations)[string(question)]);
    const chosen = string(object(answers)[string(question)]);
    const isSkipped =
      chosen === '[No preference]' || /^(?:skipped|replied_in_chat|dismissed)$/.test(string(unanswered));
    const answer = isSkipped ? undefined : optional(chosen);
    // Free text stands for the whole dialog, so it is the answer only where there was one question.
    if (!answer && alone && optional(typed)) return { answer: string(typed), note: optional(notes) };
    return { answer, note: optional([notes, typed].map(string).filter(Boolean).join('\n')) };
  });
}

/** The id of the first call in this one's message. The transcript lags, so a call that it lacks is taken to be that. */
function replyOf(payload: Payload): string | undefined {
  const own = optional(payload.tool_use_id);
  const rows = recentRows(payload).filter((row) => row.includes('"type":"tool_use"'));
  const messageWith = (id: unknown) =>
    rows
      .filter((row) => row.includes(`"id":"${id}"`))
      .map(objectIn)
      .flatMap((row) => (row.type === 'assistant' ? [object(row.message)] : []))[0];
  const message = messageWith(own);
  const first = message && objects(messageWith(message.id)?.content).find(({ type }) => type === 'tool_use');
  return optional(first?.id) ?? own;
}

export const hook: Host = {
  title: 'Claude Code',
  guests: [cursorGuest, vscodeGuest, copilotGuest(actionOf)],
  startVariable: 'CLAUDE_PROJECT_DIR',
  read: readWith({
    tool: (name, input, response) => ({
      action: actionOf(name, input),
      questions: name === 'AskUserQuestion' ? questionsOf(input, object(response)) : [],
    }),
    result: resultOf,
    reply: replyOf,
    tokens: (transcript) =>
      sumTokens(transcript, (row) => {
        const { id, usage } = object(row.message);
        return row.type === 'assistant' && usage ? [string(id), tokensOf(viewOf(object(usage)))] : undefined;
      }),
  }),
  write,
  canAsk: true,
  canBrief: true,
  contextLimit: CONTEXT_LIMIT,
  shell: {
    marker: 'CLAUDECODE',
    session: ['CLAUDE_CODE_SESSION_ID'],
  },
  install: {
    file: FILE,
    // No newer event than these: on older versions, one unknown name turns off every hook in the file.
    events: [...EVENTS, 'PostToolUseFailure'],
    newer: { file: LOCAL_FILE, events: [SKILL_EVENT], program: 'claude', since: '2.1.332' },
    probes: probesNamed('UserPromptSubmit', 'PreToolUse', 'Bash'),
    timeout: 60,
    accepts: ['byte order mark'],
    afterwards: 'Start Claude Code in this folder: from a subfolder it does not read these settings.',
    obstacles,
  },
};

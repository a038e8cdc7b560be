import { parseJson } from '../../lib/files/json.ts';
import { object, objects, optional, splitTagged, string, sumOf, textOf } from '../fields.ts';
import type { Host, Payload, Question } from '../host.ts';
import { objectIn, questionsIn, sumTokens } from '../payload.ts';
import { CONTEXT_LIMIT, EVENTS, probesNamed, readWith, write } from '../protocol.ts';
import { replyOf, workdirOf } from './hook-call.ts';
import { FILE, obstacles, TRUST } from './hook-settings.ts';
import { actionOf } from './tools.ts';

const NOTE = 'user_note: ';

/** A list of the chosen labels and the note. A note with no label is the answer itself. */
function answerIn(response: unknown, { id }: Payload): Pick<Question, 'answer' | 'note'> {
  const whole = typeof response === 'string' ? objectIn(response) : object(response);
  const { answers } = object(object(whole.answers)[string(id)]);
  const given = Array.isArray(answers) ? answers.map(string) : [];
  const labels = given.filter((text) => !text.startsWith(NOTE) && text !== 'None of the above').join(', ');
  const note = optional(given.flatMap((text) => (text.startsWith(NOTE) ? text.slice(NOTE.length) : [])).join('\n'));
  return labels ? { answer: labels, note } : { answer: note ?? given[0] };
}

/** `request_user_input_async` returns at once. The answers come later, as a prompt that holds nothing else. */
function answersIn(prompt: string): Question[] {
  const { inside, outside } = splitTagged(prompt, 'send_user_message_question_reply');
  const replies = outside.trim() ? [] : objects(inside.flatMap(parseJson));
  return replies.map(({ question, answer }) => ({ text: string(question), label: '', answer: optional(answer) }));
}

export const hook: Host = {
  title: 'Codex',
  read: readWith({
    tool: (name, input, response) => ({
      action: actionOf(name, input),
      questions: /^request_user_input(?:_async)?$/.test(name)
        ? questionsIn(input, (each) => answerIn(response, each))
        : [],
    }),
    // The payload has no exit code.
    result: ({ tool_response: response }) => ({ text: textOf(response) || textOf(object(response).content) }),
    answers: answersIn,
    cwd: workdirOf,
    reply: replyOf,
    tokens: (transcript, agent) =>
      sumTokens(transcript, (row) => {
        const { thread_id: thread, response_id: id, usage } = object(row.payload);
        // A subagent's file starts with a copy of its parent's history.
        if (row.type !== 'token_usage_record' || thread !== agent) return undefined;
        return [string(id), { input: sumOf(object(usage).input_tokens), output: sumOf(object(usage).output_tokens) }];
      }),
  }),
  write,
  canAsk: false,
  canBrief: true,
  contextLimit: CONTEXT_LIMIT,
  shell: { marker: 'CODEX_THREAD_ID', session: ['CODEX_THREAD_ID', 'CODEX_SESSION_ID'] },
  install: {
    file: FILE,
    events: EVENTS,
    probes: probesNamed('UserPromptSubmit', 'PreToolUse', 'Bash'),
    timeout: 60,
    windowsKey: 'commandWindows',
    accepts: [],
    readsMainTree: true,
    afterwards: TRUST,
    obstacles,
  },
};

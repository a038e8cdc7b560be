// Builds Claude Code sessions from short descriptions of what happened.

export const tool = (name, input, output = 'ok', more = {}) => ({ calls: [{ name, input, output, ...more }] });
export const run = (command, output, more) => tool('Bash', { command }, output, more);
export const fails = (command, exit, output) => run(command, `Exit code ${exit}\n${output}`, { error: true });
export const read = (path, output) => tool('Read', { file_path: path }, output);
export const write = (path) => tool('Write', { file_path: path, content: 'x' });
export const together = (...replies) => ({ calls: replies.flatMap(({ calls }) => calls) });
export const prompt = (content, fields) => ({ type: 'user', message: { role: 'user', content }, ...fields });
export const says = (text) => ({
  type: 'assistant',
  message: { role: 'assistant', content: [{ type: 'text', text }] },
});
export const attachment = (fields) => ({ type: 'attachment', attachment: fields });
export const context = (hookEvent, text, more) =>
  attachment({ type: 'hook_additional_context', hookEvent, content: [text], ...more });

export function session(steps, { id = 's1', cwd = '/p', day = '2026-03-01', model = 'm1' } = {}) {
  const rows = [];
  const add = (row) => {
    const timestamp = new Date(Date.parse(day) + rows.length * 1000).toISOString();
    rows.push({
      parentUuid: rows.at(-1)?.uuid ?? null,
      uuid: `${id}-${rows.length}`,
      sessionId: id,
      timestamp,
      cwd,
      ...row,
    });
  };
  for (const [reply, step] of steps.entries()) {
    if (!step.calls) add(step);
    const calls = (step.calls ?? []).map((call, index) => ({ id: `toolu_${reply}_${index}`, ...call }));
    for (const { id: callId, name, input, at } of calls) {
      const content = [{ type: 'tool_use', id: callId, name, input }];
      add({ type: 'assistant', message: { id: `msg_${reply}`, role: 'assistant', model, content }, cwd: at ?? cwd });
    }
    for (const { id: callId, output, error, fields } of calls) {
      const content = [{ type: 'tool_result', tool_use_id: callId, content: output, is_error: error ?? false }];
      add({ type: 'user', message: { role: 'user', content }, ...fields });
    }
  }
  return rows;
}

/** `count` sessions in which `reel dev` prints `line` once. The agent follows it where `follows` says so. */
export function sessions(count, follows, { line = 'reel strip', ...options } = {}) {
  const one = (index) => {
    const id = `${options.day ?? ''}s${index}`;
    return [
      `${id}.jsonl`,
      session([run('reel dev', `next: ${line}`), run(follows(index) ? line : 'make')], { ...options, id }),
    ];
  };
  return Object.fromEntries(Array.from({ length: count }, (_, index) => one(index)));
}

export const repeated = (count, line = 'reel strip', options) =>
  session(Array(count).fill(run('reel dev', `next: ${line}`)), options);

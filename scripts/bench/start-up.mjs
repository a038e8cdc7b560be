// What an agent waits for: the hooks and a verb.
import { medians, nextline, scratch } from './measure.mjs';
import { repository } from './repository.mjs';
import { ratioRow } from './table.mjs';

export function startUp(rounds) {
  const cwd = repository(scratch('repository'));
  let session = 0;
  // A new session each time, because a prompt hook that has said its line has less to do.
  const hook = (fields, prints) => ({
    argv: nextline('hook', 'claude'),
    cwd,
    prints,
    input: () => JSON.stringify({ session_id: `s${fields.prompt ? session++ : ''}`, cwd, ...fields }),
  });
  const call = { tool_name: 'Bash', tool_input: { command: 'git status && npm test' }, tool_use_id: 't' };
  const times = medians(
    {
      bare: { argv: [process.execPath, '-e', '0'] },
      quiet: hook({ hook_event_name: 'PreToolUse', ...call }, /^$/),
      after: hook({ hook_event_name: 'PostToolUse', ...call, tool_response: { stdout: 'ok' } }),
      prompt: hook({ hook_event_name: 'UserPromptSubmit', prompt: 'go' }, /next: /),
      verb: { argv: nextline('run', 'dev', 'demo'), cwd, prints: /dev ok/ },
    },
    20 * rounds,
  );
  ratioRow('the hook before a call, with doors and trace', times.quiet, times.bare, 1.4, '`node -e 0`');
  ratioRow('the hook after a call, with `progress`', times.after, times.bare, 1.4, '`node -e 0`');
  ratioRow('the prompt hook, in 10,000 files', times.prompt, times.bare, 2.5, '`node -e 0`');
  ratioRow("a verb's overhead, in 10,000 files", times.verb, times.bare, 2.5, '`node -e 0`');
}

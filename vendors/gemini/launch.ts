import { object, optional, string } from '../fields.ts';
import type { Launcher } from '../launcher.ts';

export const launch: Launcher = {
  program: 'gemini',
  install: 'npm install -g @google/gemini-cli',
  allowExample: ['write_file', 'replace', 'run_shell_command(nextline)'],
  args: ({ model, allow }) => [
    // It does not start in a folder that it has not been told to trust. The flag holds for one session.
    ...['--output-format', 'stream-json', '--skip-trust', '--approval-mode', 'default'],
    ...allow.map((tool) => `--allowed-tools=${tool}`),
    ...(model ? ['--model', model] : []),
  ],
  ending(rows) {
    const result = rows.findLast(({ type }) => type === 'result');
    const error = object(result?.error);
    const exhausted = error.type === 'FatalTurnLimitedError';
    return {
      session: optional(rows.find(({ type }) => type === 'init')?.session_id),
      breakdown: result?.status === 'error' && !exhausted ? string(error.message) || 'an error' : undefined,
      exhausted,
    };
  },
  sessionFile: (session) => `-${session.slice(0, 8)}.jsonl`,
};

import { optional, string } from '../fields.ts';
import type { Launcher } from '../launcher.ts';

export const launch: Launcher = {
  program: 'claude',
  install: 'npm install -g @anthropic-ai/claude-code',
  allowExample: ['Edit(./**)', 'Bash(nextline *)'],
  args: ({ model, allow }) => [
    ...['--print', '--output-format', 'stream-json', '--verbose', '--include-hook-events'],
    // This mode refuses whatever no rule allows, also where the user's settings choose a laxer one.
    ...['--permission-mode', 'dontAsk'],
    ...(allow.length > 0 ? ['--allowedTools', ...allow] : []),
    ...(model ? ['--model', model] : []),
  ],
  ending(rows) {
    const result = rows.findLast((row) => row.type === 'result');
    const exhausted = string(result?.subtype).startsWith('error_max_');
    const failed = result?.is_error === true && !exhausted;
    return {
      session: optional(rows.find((row) => row.subtype === 'init')?.session_id),
      breakdown: failed ? string(result.result) || string(result.subtype) : undefined,
      exhausted,
    };
  },
  sessionFile: (session) => `/${session}.jsonl`,
};

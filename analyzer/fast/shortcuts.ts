import type { FormatName } from '../formats/registry.ts';

/** What the fast path may assume of a format's adapter. A format without an entry is read plainly. */
export interface Shortcuts {
  /** Text by which a row points to a side file, which can hold a line although the transcript has no marker. */
  pointer?: string;
  /** Keys whose values the adapter has no use for, in a row without a marker, the pointer or `needs`. */
  unread: string[];
  needs?: string;
}

const CLAUDE: Shortcuts = {
  pointer: 'persisted-output>',
  unread: [
    'toolUseResult',
    'tool_use_result',
    'usage',
    'thinking',
    'signature',
    'old_string',
    'new_string',
    'normalizedMessages',
    'fullOutput',
    'params',
    'userType',
    'entrypoint',
    'gitBranch',
    'version',
    'requestId',
    'promptId',
    'slug',
    'role',
    'stop_reason',
    'stop_sequence',
    'description',
    'sourceToolAssistantUUID',
  ],
  needs: 'backgroundTaskId',
};

export const SHORTCUTS: Partial<Record<FormatName, Shortcuts>> = {
  claude: CLAUDE,
  'claude-stream': CLAUDE,
  codex: {
    unread: [
      'encrypted_content',
      'base_instructions',
      'replacement_history',
      'formatted_output',
      'stdout',
      'info',
      'rate_limits',
    ],
  },
  'codex-stream': { unread: [] },
  gemini: { pointer: 'full output see: ', unread: ['thoughts', 'tokens'] },
  'gemini-stream': { pointer: 'full output see: ', unread: [] },
  copilot: {
    unread: ['detailedContent', 'reasoningOpaque', 'encryptedContent', 'transformedContent', 'toolTelemetry'],
  },
  pi: { pointer: 'fullOutputPath', unread: ['thinking', 'thinkingSignature', 'usage'] },
};

import { SIDE_FILE } from '../../vendors/claude/hook-rows.ts';
import type { FormatName } from '../../vendors/registry.ts';
import type { Shape } from './skimmer.ts';

/** What the fast path may assume of a format's adapter. A format without an entry is read plainly. */
export interface Shortcuts {
  /** Text by which a row points to a side file, which can hold a line although the transcript has no marker. */
  pointer?: string;
  /** Finds the side file's path in a string of that row. Without it, any pointer is taken to lead to a line. */
  sideFile?: RegExp;
  /** What the adapter reads of a row without a marker or the pointer. */
  shape: Shape;
  /** A smaller shape without tool output, for while no result is searched for a refusal. */
  brief?: {
    shape: Shape;
    /** Tells from the brief row, and from a search of the whole one, that its output matters after all. */
    lacks(row: string, holds: (text: string) => boolean): boolean;
  };
  /** Shortened rows that give no event, and a record that stands in for them. */
  dull?: { rows: RegExp; record: object };
}

const only = (whole: string, parts: Record<string, Shape> = {}): Shape => ({
  only: { ...Object.fromEntries(whole.split(' ').map((key) => [key, 'all'])), ...parts },
});
const without = (keys: string): Shape => ({ without: keys.split(' ') });

function claudeRow(blockKeys: string, more: Record<string, Shape> = {}): Shape {
  const input = without('content old_string new_string description prompt todos edits plan');
  const details = only('backgroundTaskId');
  const ids = 'parentUuid isSidechain type uuid timestamp cwd sessionId agentId logicalParentUuid parentToolUseID';
  const ofStream = 'session_id parent_tool_use_id written_at subtype';
  return only(`${ids} ${ofStream} isMeta isSynthetic isCompactSummary promptSource messages steps`, {
    message: only('id model', { content: only(blockKeys, { input }) }),
    toolUseResult: details,
    tool_use_result: details,
    attachment: only('type hookEvent hookName toolUseID prompt commandMode isMeta'),
    permissionDecision: 'all',
    toolDenialKind: 'all',
    rendered: 'presence',
    ...more,
  });
}

/** A subagent's row can lie inside a progress row. */
const claudeShape = (blockKeys: string) =>
  claudeRow(blockKeys, { data: only('type agentId', { message: claudeRow(blockKeys) }) });

const BLOCK_KEYS = 'type id name text tool_use_id is_error';
const CLAUDE: Shortcuts = {
  pointer: 'persisted-output>',
  sideFile: new RegExp(SIDE_FILE, 'g'),
  shape: claudeShape(`${BLOCK_KEYS} content`),
  brief: {
    shape: claudeShape(BLOCK_KEYS),
    // A failure's text says who refused the call, and a background command's gives its id.
    lacks: (row, holds) => row.includes('"tool_result"') && (row.includes('"is_error":true') || holds('ID: ')),
  },
};

/** Thinking and a hook's success, in the main agent's chain of rows and not at its start. */
const CLAUDE_DULL =
  /^\{"parentUuid":"[\w-]+","isSidechain":false,(?:"type":"\w+",)?(?:"message":\{(?:"(?:model|id)":"[^"\\]*",)*"content":\[\{"type":"thinking"\}\]\}|"attachment":\{"type":"hook_success"[^{}]*\})(?:,"\w+":"[^"\\]*")*\}$/;

export const SHORTCUTS: Partial<Record<FormatName, Shortcuts>> = {
  claude: { ...CLAUDE, dull: { rows: CLAUDE_DULL, record: { type: 'summary' } } },
  'claude-stream': CLAUDE,
  codex: {
    shape: without('encrypted_content base_instructions replacement_history formatted_output stdout info rate_limits'),
  },
  'codex-stream': { shape: 'all' },
  gemini: { pointer: 'full output see: ', shape: without('thoughts tokens') },
  'gemini-stream': { pointer: 'full output see: ', shape: 'all' },
  copilot: { shape: without('detailedContent reasoningOpaque encryptedContent transformedContent toolTelemetry') },
  pi: { pointer: 'fullOutputPath', shape: without('thinking thinkingSignature usage') },
};

import { atif } from './atif.ts';
import { claudeSession } from './claude/session.ts';
import { claudeStream } from './claude/stream.ts';
import { codexRollout } from './codex/rollout.ts';
import { codexStream } from './codex/stream.ts';
import { copilot } from './copilot.ts';
import { cursor } from './cursor.ts';
import type { Format } from './format.ts';
import { geminiSession } from './gemini/session.ts';
import { geminiStream } from './gemini/stream.ts';
import { neutral } from './neutral.ts';
import { opencode } from './opencode.ts';
import { pi } from './pi.ts';

/** A file has the first format that recognises one of its opening records. */
export const FORMATS = {
  timeline: neutral,
  'claude-stream': claudeStream,
  claude: claudeSession,
  codex: codexRollout,
  'codex-stream': codexStream,
  gemini: geminiSession,
  'gemini-stream': geminiStream,
  copilot,
  opencode,
  pi,
  atif,
  cursor,
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

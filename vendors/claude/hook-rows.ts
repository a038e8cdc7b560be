import type { JsonObject } from '../../files/json.ts';
import { parseJson } from '../../files/json.ts';
import { groupBy } from '../../text/lists.ts';
import { object, objects, string, textOf } from '../fields.ts';
import type { EventBase, HookOutput } from '../timeline.ts';

/** One stored copy of a hook's text. Where several kinds hold the same text, the lowest rank is the showing. */
export interface HookCopy extends EventBase {
  event: string;
  text: string;
  delivered: boolean;
  /** 0: in the conversation. 1: in a row made for the model. 2: the hook's raw output. */
  rank: 0 | 1 | 2;
  /** The tool call that it belongs to. */
  call?: string;
}

type Text = Pick<HookCopy, 'text' | 'delivered' | 'rank'>;

const PLAIN_ARRIVES = /^(?:SessionStart|UserPromptSubmit)$/;
const BLOCK_ARRIVES = /^(?:PreToolUse|PostToolUse|PostToolUseFailure|PostToolBatch|Stop|SubagentStop)$/;

export const SIDE_FILE = /Full output saved to: (.+)/;

export const sideFileIn = (text: string): string | undefined =>
  text.startsWith('<persisted-output>') ? SIDE_FILE.exec(text)?.[1]?.trim() : undefined;

/** What a hook's own output holds, and what of it Claude Code passes on to the model. */
export function rawTexts(event: string, stdout: string, stderr: string, exit: unknown): Text[] {
  if (stdout.length <= 3 && !stderr) return [];
  const reply = stdout.trimStart().startsWith('{') ? parseJson(stdout) : undefined;
  const { hookSpecificOutput, reason, systemMessage, decision } = object(reply);
  const { additionalContext, permissionDecision, permissionDecisionReason } = object(hookSpecificOutput);
  const texts: [unknown, boolean][] = [
    [reply === undefined ? stdout : '', exit === 0 && PLAIN_ARRIVES.test(event)],
    [stderr, exit === 2 && BLOCK_ARRIVES.test(event)],
    [additionalContext, exit === 0],
    [reason, decision === 'block' && BLOCK_ARRIVES.test(event)],
    [permissionDecisionReason, permissionDecision === 'deny'],
    [systemMessage, false],
  ];
  return texts.filter(([text]) => text).map(([text, delivered]) => ({ text: string(text), delivered, rank: 2 }));
}

/** The texts of a hook's attachment row. */
export function attachmentTexts(attachment: JsonObject): Text[] {
  const event = string(attachment.hookEvent);
  const stderr = string(attachment.stderr);
  switch (attachment.type) {
    case 'hook_additional_context': {
      const contents = Array.isArray(attachment.content) ? attachment.content : [attachment.content];
      return contents.map((content) => ({ text: textOf([content]), delivered: true, rank: 1 }));
    }
    case 'hook_blocking_error': {
      const text = string(object(attachment.blockingError).blockingError ?? attachment.blockingError);
      return [{ text, delivered: event !== 'UserPromptSubmit', rank: 1 }];
    }
    case 'hook_system_message':
      return [{ text: textOf(attachment.content), delivered: false, rank: 1 }];
    case 'hook_success':
      return rawTexts(event, string(attachment.content) || string(attachment.stdout), stderr, 0);
    case 'hook_non_blocking_error':
      return rawTexts(event, string(attachment.stdout), stderr, 1).map((text) => ({ ...text, delivered: false }));
    case 'async_hook_response': {
      const { hookSpecificOutput, systemMessage } = object(attachment.response);
      const texts = [object(hookSpecificOutput).additionalContext, systemMessage];
      return texts.map((text) => ({ text: string(text), delivered: true, rank: 1 }));
    }
    default:
      return [];
  }
}

/** Newer versions record what the model got of each attachment. */
export const isRendered = (text: string, rendered: unknown): boolean =>
  objects(rendered).some(({ content }) => textOf(content).includes(text.trim().slice(0, 60)));

const FEEDBACK = [
  /^(\w+)(?::[\w.:-]+)? hook (?:feedback|error|additional context|success|blocking error from command: ".{0,1000}?"):\s*/,
  /^\w+ operation (blocked by hook|feedback):\s*/,
];
const OLD_EVENTS: Record<string, string> = { 'blocked by hook': 'PreToolUse', feedback: 'PostToolUse' };

/** A hook's text as it appears in the conversation, behind Claude Code's own introduction. */
export function feedbackIn(text: string): { event: string; text: string } | undefined {
  const tagged = /^<(user-prompt-submit|session-start)-hook>/.exec(text);
  if (tagged) {
    const event = tagged[1] === 'session-start' ? 'SessionStart' : 'UserPromptSubmit';
    return { event, text: text.slice(tagged[0].length).replace(/<\/[\w-]{1,40}>\s{0,9}$/, '') };
  }
  for (const pattern of FEEDBACK) {
    const [lead, name = ''] = pattern.exec(text) ?? [];
    if (lead) return { event: OLD_EVENTS[name] ?? name, text: text.slice(lead.length) };
  }
  return undefined;
}

function normalised(copy: HookCopy): HookCopy {
  // Stop feedback is worded alike for a subagent, and a hook that exits with 2 has its command in front of its text.
  const event = copy.agent && copy.event === 'Stop' ? 'SubagentStop' : copy.event;
  return { ...copy, event, text: copy.text.replace(/^(?:- )?\[[^\n]{1,1000}?\]: /, '').trim() };
}

/** Turns the copies stored between two replies into one event for each time a hook spoke. */
export function hookEvents(stored: HookCopy[]): HookOutput[] {
  const all = stored.map(normalised);
  // The raw output is the whole of what the model got only a preview of.
  const previewed = new Set(all.filter(({ text }) => sideFileIn(text)).map(({ event }) => event));
  const isWhole = ({ rank, text, event }: HookCopy) => rank === 2 && text.length > 10_000 && previewed.has(event);
  const wholeTexts = new Map(all.filter(isWhole).map(({ event, text }) => [event, text]));
  const worth = ({ delivered, rank }: HookCopy) => (delivered ? 3 : 0) - rank;

  const groups = groupBy(
    all.filter((copy) => !isWhole(copy)),
    ({ event, text }) => `${event} ${text}`,
  );
  const shown = [...groups.values()].flatMap((same) => {
    const best = same.reduce((most, copy) => Math.max(most, worth(copy)), -2);
    return same.filter((copy) => worth(copy) === best);
  });
  return shown
    .sort((a, b) => a.row - b.row)
    .map(({ text, delivered, row, time, agent, key, event }) => {
      const sideFile = sideFileIn(text);
      const full = sideFile ? wholeTexts.get(event) : delivered ? undefined : text;
      return { type: 'hook', row, time, agent, key, event, text: delivered ? text : '', full, sideFile };
    });
}

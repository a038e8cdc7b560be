// The rows and texts in which Claude Code stores what a hook said.
import { parseJson } from '../../lib/files/json.ts';
import { identifier, object, optional, string } from '../fields.ts';
import { textIn, type View, viewIn } from '../view.ts';

export interface HookText {
  text: string;
  delivered: boolean;
  /** 0: in the conversation. 1: in a row made for the model. 2: the hook's raw output. */
  rank: 0 | 1 | 2;
  /** A `log` is meant for nobody in particular. A `copy` is for the person, from a hook that also spoke to the model. */
  kind: 'context' | 'block' | 'log' | 'person' | 'copy';
}

const PLAIN_ARRIVES = /^(?:SessionStart|UserPromptSubmit)$/;
const BLOCK_ARRIVES = /^(?:PreToolUse|PostToolUse|PostToolUseFailure|PostToolBatch|Stop|SubagentStop)$/;

/** What a hook's own output holds, and what of it Claude Code passes on to the model. A block may have no text. */
export function rawTexts(event: string, stdout: string, stderr: string, exit: unknown): HookText[] {
  const texts: HookText[] = [];
  if (!stdout && !stderr && exit !== 2) return texts;
  const add = (text: unknown, kind: HookText['kind'], delivered: boolean) => {
    if (string(text) || kind === 'block') texts.push({ text: string(text), delivered, rank: 2, kind });
  };
  const reply = stdout.trimStart().startsWith('{') ? parseJson(stdout) : undefined;
  const { hookSpecificOutput, additionalContext: misplaced, reason, systemMessage, decision } = object(reply);
  const { additionalContext, permissionDecision, permissionDecisionReason } = object(hookSpecificOutput);
  const addReason = (text: unknown, blocks: boolean) =>
    add(text, blocks ? 'block' : 'log', blocks && BLOCK_ARRIVES.test(event));

  if (reply === undefined && stdout) {
    const arrives = exit === 0 && PLAIN_ARRIVES.test(event);
    add(stdout, arrives ? 'context' : 'log', arrives);
  }
  addReason(stderr, exit === 2 && BLOCK_ARRIVES.test(event));
  add(additionalContext, 'context', exit === 0);
  // Context counts only inside `hookSpecificOutput`. A hook that serves several hosts writes it in both places.
  if (!additionalContext) add(misplaced, 'context', false);
  addReason(reason, decision === 'block');
  addReason(permissionDecisionReason, permissionDecision === 'deny');
  add(systemMessage, texts.some(({ kind, text }) => kind !== 'log' && text) ? 'copy' : 'person', false);
  return texts;
}

/** The texts of a hook's attachment row. */
export function attachmentTexts(attachment: View, event: string): HookText[] {
  const context = (text: string): HookText => ({ text, delivered: true, rank: 1, kind: 'context' });
  const raw = (stdout: string, exit: number) => rawTexts(event, stdout, attachment.string('stderr'), exit);
  switch (attachment.get('type')) {
    case 'saved_hook_context':
    case 'hook_additional_context':
      return [attachment.get('content')].flat().map((content) => context(textIn([content])));
    case 'hook_blocking_error': {
      const error = attachment.get('blockingError');
      const text = string(viewIn(error).get('blockingError') ?? error);
      return [{ text, delivered: event !== 'UserPromptSubmit', rank: 1, kind: 'block' }];
    }
    case 'hook_system_message':
      return [{ text: textIn(attachment.get('content')), delivered: false, rank: 1, kind: 'person' }];
    case 'hook_success':
      return raw(attachment.string('content') || attachment.string('stdout'), 0);
    case 'hook_non_blocking_error':
      return raw(attachment.string('stdout'), 1).map((text) => ({ ...text, delivered: false }));
    case 'async_hook_response': {
      // A hook in the background has no other way to the model, so its `systemMessage` goes there too.
      const response = attachment.object('response');
      const texts = [
        response.object('hookSpecificOutput').string('additionalContext'),
        response.string('systemMessage'),
      ];
      return texts.filter(Boolean).map(context);
    }
    default:
      return [];
  }
}

export const commandOf = (attachment: View): string | undefined =>
  optional(attachment.get('command') ?? attachment.object('blockingError').get('command'));

export const FAILED = 'Failed with non-blocking status code: ';

/** Why a hook's run failed, in one row. */
export function errorOf(ending: View): string {
  if (ending.get('type') === 'hook_cancelled') return ending.get('timedOut') ? 'timed out' : 'cancelled';
  const [first] = (ending.string('stderr') || ending.string('content')).replace(FAILED, '').trim().split('\n', 1);
  const exit = ending.get('exitCode');
  return first || (exit ? `exit code ${identifier(exit)}` : '');
}

/** Newer versions record what the model got of each attachment. */
export const isRendered = (text: string, record: View): boolean =>
  record.objects('rendered').some((part) => textIn(part.get('content')).includes(text.trim().slice(0, 60)));

export interface Feedback {
  event: string;
  text: string;
  kind: 'context' | 'block';
  by?: string | undefined;
}

/** Such as `PreToolUse:Bash hook error: ` and, in version 1, `Bash operation blocked by hook: `. */
const INTRODUCTIONS = [
  /^(\w+)(?::[\w.:-]+)? hook (?:feedback|error|(additional context|success)|blocking error from command: "(.{0,1000}?)"):\s*/,
  /^\w+ operation (blocked by hook|feedback):\s*/,
];
const OLD_EVENTS: Record<string, string> = { 'blocked by hook': 'PreToolUse', feedback: 'PostToolUse' };

/** A hook's text as it appears in the conversation, behind Claude Code's own introduction. */
export function feedbackIn(text: string): Feedback | undefined {
  const tagged = /^<(user-prompt-submit|session-start)-hook>/.exec(text);
  if (tagged) {
    const event = tagged[1] === 'session-start' ? 'SessionStart' : 'UserPromptSubmit';
    return { event, kind: 'context', text: text.slice(tagged[0].length).replace(/<\/[\w-]{1,40}>\s{0,9}$/, '') };
  }
  for (const pattern of INTRODUCTIONS) {
    const [lead, name = '', context, by] = pattern.exec(text) ?? [];
    if (lead)
      return {
        event: OLD_EVENTS[name] ?? name,
        kind: context ? 'context' : 'block',
        by,
        text: text.slice(lead.length),
      };
  }
  return undefined;
}

/** A hook that exits with 2 has its command in front of its text: `[./guard.sh]: Not on main.` */
export function withoutCommand(text: string): { text: string; by: string | undefined } {
  const [lead = '', by] = /^(?:- )?\[([^\n]{1,1000}?)\]: /.exec(text) ?? [];
  return { text: text.slice(lead.length).trim(), by };
}

/** Claude Code's own words for a block whose hook gave no reason. */
export const isNoReason = (text: string): boolean =>
  /^(?:Hook \S+ denied this tool|Blocked by hook|No stderr output)$/.test(text);

import type { JsonObject } from '../../files/json.ts';
import { numberIn, object, objects, optional, splitTagged, string, textOf } from '../fields.ts';
import type { Context } from '../format.ts';
import type { EventBase, Result } from '../timeline.ts';
import { actionOf } from '../tools.ts';
import { feedbackIn, type HookCopy, hookEvents, sideFileIn } from './hook-rows.ts';

const KNOWN_BLOCK = /^(?:text|image|document|(?:redacted_)?thinking|\w*tool_(?:use|result|reference))$/;
const NOT_A_PERSON =
  /^\s*<(?:task-notification|local-command-\w+|bash-std\w+|bash-notification|system-reminder|teammate-message)\b/;
const COMPACTION = /^(?:This session is being continued from a previous|<command-name>\/compact<|\/compact\b)/;
const DECLINED =
  /^(?:The user doesn't want to|Permission to use|Claude requested permissions|<tool_use_error>|\[Request interrupted)/;

/** The `user` and `assistant` messages, which session files and stream-json share. */
export class Conversation {
  /** Hook texts wait here until the agent's next reply, by when all their copies have been seen. */
  private readonly waiting = new Map<string | undefined, HookCopy[]>();
  private readonly denied = new Set<string>();
  private lastCall = '';

  constructor(private readonly context: Context) {}

  hook(copy: HookCopy): void {
    if (!copy.text.trim()) return;
    if (!this.waiting.get(copy.agent)?.push(copy)) this.waiting.set(copy.agent, [copy]);
  }

  deny(call: string): void {
    this.denied.add(call);
  }

  /** Emits the waiting hook texts, but for those that were written ahead of the call `upcoming`. */
  flush(agent: string | undefined, upcoming?: string): void {
    const copies = this.waiting.get(agent);
    if (!copies) return;
    // Where every id is redacted to one constant, the id cannot tell an early row from one on time.
    const isEarly = (copy: HookCopy) => upcoming !== undefined && copy.call === upcoming && upcoming !== this.lastCall;
    const early = copies.filter(isEarly);
    if (early.length > 0) this.waiting.set(agent, early);
    else this.waiting.delete(agent);
    for (const event of hookEvents(copies.filter((copy) => !isEarly(copy)))) this.context.emit(event);
  }

  end(): void {
    for (const agent of [...this.waiting.keys()]) this.flush(agent);
  }

  assistant(record: JsonObject, base: EventBase, cwd: string | undefined): boolean {
    const message = object(record.message);
    const blocks = objects(message.content);
    const calls = blocks.filter((block) => block.type === 'tool_use');
    const speaks = typeof message.content === 'string' || blocks.some((block) => block.type === 'text');
    if (speaks && calls.length === 0) {
      this.flush(base.agent);
      this.context.emit({ type: 'notice', ...base, kind: 'reply' });
    }
    for (const [index, block] of calls.entries()) {
      const [id, name] = [string(block.id), string(block.name)];
      this.flush(base.agent, id);
      this.lastCall = id;
      const { row, time, agent, key } = nth(base, index);
      const [reply, model] = [optional(message.id), optional(message.model)];
      this.context.emit(
        Object.assign(
          { type: 'call' as const, row, time, agent, key, id, name, reply, cwd, model },
          actionOf(name, object(block.input)),
        ),
      );
    }
    return speaks || (blocks.length > 0 && blocks.every((block) => KNOWN_BLOCK.test(string(block.type))));
  }

  user(record: JsonObject, base: EventBase): boolean {
    const { content } = object(record.message);
    const blocks = objects(content);
    const results = blocks.filter((block) => block.type === 'tool_result');
    for (const [index, block] of results.entries()) this.result(block, record, nth(base, index));
    if (results.length > 0 && results.length === blocks.length) return true;
    const texts = typeof content === 'string' ? [content] : blocks.map((block) => string(block.text));
    const said = texts.map((text) => this.withoutHookText(text, base)).filter((text) => text.trim());
    if (results.length === 0 && (said.length > 0 || blocks.some((block) => block.type === 'image'))) {
      this.speech(said.join('\n'), record, base);
    }
    return (
      typeof content === 'string' ||
      (blocks.length > 0 && blocks.every((block) => KNOWN_BLOCK.test(string(block.type))))
    );
  }

  speech(text: string, record: JsonObject, base: EventBase): void {
    if (record.isCompactSummary || COMPACTION.test(text))
      this.context.emit({ type: 'notice', ...base, kind: 'compaction' });
    else if (record.isMeta || record.isSynthetic || record.promptSource === 'system' || NOT_A_PERSON.test(text)) {
      this.context.emit({ type: 'notice', ...base, kind: 'notification' });
    } else {
      this.flush(base.agent);
      this.context.emit({ type: 'prompt', ...base, text });
    }
  }

  private withoutHookText(text: string, base: EventBase): string {
    const { inside, outside } = splitTagged(text, 'system-reminder');
    const whole = feedbackIn(outside);
    for (const feedback of [...inside.map((reminder) => feedbackIn(reminder.trim())), whole]) {
      if (feedback) this.hook({ ...base, key: base.key && `${base.key}h`, ...feedback, delivered: true, rank: 0 });
    }
    return whole ? '' : outside;
  }

  private result(block: JsonObject, record: JsonObject, base: EventBase): void {
    const call = string(block.tool_use_id);
    const whole = textOf(block.content);
    const failed = block.is_error === true;
    const decision = object(record.permissionDecision);
    const feedback = failed ? feedbackIn(whole) : undefined;
    const byHook = this.denied.delete(call) || decision.source === 'hook' || feedback?.event === 'PreToolUse';
    if (failed && !whole.startsWith('Exit code') && (byHook || whole.startsWith('Hook PreToolUse'))) {
      this.context.emit({ type: 'result', ...base, call, text: '', status: 'denied' });
      const text = feedback?.text ?? whole;
      this.hook({ ...base, key: base.key && `${base.key}h`, event: 'PreToolUse', text, delivered: true, rank: 0 });
      return;
    }

    // Only a reminder that ends the result is Claude Code's. Elsewhere it is part of what a file or command showed.
    const reminder = whole.trimEnd().endsWith('</system-reminder>') ? whole.lastIndexOf('<system-reminder>') : -1;
    if (reminder >= 0) this.withoutHookText(whole.slice(reminder), base);
    const text = reminder < 0 ? whole : whole.slice(0, reminder);
    const details = object(record.toolUseResult ?? record.tool_use_result);
    const { row, time, agent, key } = base;
    const result: Result = { type: 'result', row, time, agent, key, call, text, status: 'ok' };
    if (failed) {
      result.exit = numberIn(text, /^Exit code (\d+)/);
      result.status =
        result.exit === undefined && (record.toolDenialKind || DECLINED.test(text)) ? 'declined' : 'failed';
    }
    if (text.startsWith('<retrieval_status>') || text.startsWith('<status>')) {
      result.text = text.replace(/<\/?(?:output|stdout|stderr)>/g, '\n');
    }
    result.sideFile = sideFileIn(text);
    if (result.sideFile) result.full = optional(details.stdout);
    else if (failed && text.includes(' characters truncated] ...')) result.full = optional(record.toolUseResult);
    const started = BACKGROUND.exec(text.slice(-1000))?.[1];
    result.task = optional(details.backgroundTaskId) ?? started;
    if (result.task) result.status = undefined;
    this.context.emit(result);
  }
}

const BACKGROUND = /^Command [^\n]{0,100}background(?:ed by user)? (?:with ID: |\(ID: )([\w-]+)/m;

/** One row can hold several calls or results, and each needs a key of its own. */
const nth = (base: EventBase, index: number): EventBase =>
  index === 0 || !base.key ? base : { ...base, key: `${base.key}#${index}` };

import type { JsonObject } from '../../files/json.ts';
import { object, objects, optional, splitTagged, string, textOf } from '../fields.ts';
import type { Context } from '../format.ts';
import type { EventBase } from '../timeline.ts';
import { eventFor, HooksHeard } from './heard.ts';
import { type Feedback, feedbackIn } from './hook-rows.ts';
import { resultOf } from './result.ts';
import { actionOf } from './tools.ts';
import { tokensOf } from './usage.ts';

const KNOWN_BLOCK = /^(?:text|image|document|(?:redacted_)?thinking|\w*tool_(?:use|result|reference))$/;
const NOT_A_PERSON =
  /^\s*<(?:task-notification|local-command-\w+|bash-std\w+|bash-notification|system-reminder|teammate-message)\b/;
const SKILL = /^Base directory for this skill: (.+)/;
const COMPACTION = /^(?:This session is being continued from a previous|<command-name>\/compact<|\/compact\b)/;

/** The `user` and `assistant` messages, which session files and stream-json share. */
export class Conversation {
  readonly hooks: HooksHeard;
  private readonly denied = new Set<string>();
  private lastCall = '';
  private lastReply = { id: '', input: 0, output: 0 };

  constructor(private readonly context: Context) {
    this.hooks = new HooksHeard(context);
  }

  deny(call: string): void {
    this.denied.add(call);
  }

  end(): void {
    this.hooks.end();
  }

  /** A reply is written on a row for each of its blocks, and each row has the usage so far. */
  private count(message: JsonObject, { row, time, agent }: EventBase, isCopy: boolean): void {
    const id = string(message.id);
    const { input, output } = tokensOf(object(message.usage));
    // The input tells replies apart where their ids are redacted.
    const isNew = id !== this.lastReply.id || input !== this.lastReply.input;
    if (isNew || !id) this.hooks.flushRuns(agent);
    if (!isCopy && input + output > 0 && (isNew || output !== this.lastReply.output))
      this.context.emit({ type: 'usage', row, time, agent, input, output, of: `${id} ${input}` });
    this.lastReply = { id, input, output };
  }

  /** `isCopy`: the message is a subagent's, whose own file counts its tokens. */
  assistant(record: JsonObject, base: EventBase, cwd: string | undefined, isCopy = false): boolean {
    const message = object(record.message);
    this.count(message, base, isCopy);
    const blocks = objects(message.content);
    const calls = blocks.filter((block) => block.type === 'tool_use');
    const speaks = typeof message.content === 'string' || blocks.some((block) => block.type === 'text');
    if (speaks && calls.length === 0) {
      this.hooks.flushTexts(base.agent);
      this.context.emit({ type: 'notice', ...base, kind: 'reply' });
    }
    for (const [index, block] of calls.entries()) {
      const [id, name] = [string(block.id), string(block.name)];
      // Where every id is redacted to one constant, the id cannot tell an early row from one on time.
      this.hooks.flushTexts(base.agent, id === this.lastCall ? undefined : id);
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
      const folder = SKILL.exec(text)?.[1];
      const loaded = folder ? { path: `${folder}/SKILL.md`, text } : undefined;
      this.context.emit({ type: 'notice', ...base, kind: 'notification', loaded });
    } else {
      this.hooks.flushTexts(base.agent);
      this.context.emit({ type: 'prompt', ...base, text });
    }
  }

  private hear({ event, by, text, kind }: Feedback, base: EventBase, call?: string): void {
    const row = { event: eventFor(base.agent, event), by, call };
    this.hooks.overheard(base, row, [{ text, kind, delivered: true, rank: 0 }]);
  }

  private withoutHookText(text: string, base: EventBase): string {
    const { inside, outside } = splitTagged(text, 'system-reminder');
    const whole = feedbackIn(outside);
    for (const feedback of [...inside.map((reminder) => feedbackIn(reminder.trim())), whole]) {
      if (feedback) this.hear(feedback, base);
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
      this.hear({ event: 'PreToolUse', kind: 'block', text: feedback?.text ?? whole }, base, call);
      return;
    }

    // Only a reminder that ends the result is Claude Code's. Elsewhere it is part of what a file or command showed.
    const reminder = whole.trimEnd().endsWith('</system-reminder>') ? whole.lastIndexOf('<system-reminder>') : -1;
    if (reminder >= 0) this.withoutHookText(whole.slice(reminder), base);
    this.context.emit(resultOf(base, call, reminder < 0 ? whole : whole.slice(0, reminder), failed, record));
  }
}

/** One row can hold several calls or results, and each needs a key of its own. */
const nth = (base: EventBase, index: number): EventBase =>
  index === 0 || !base.key ? base : { ...base, key: `${base.key}#${index}` };

import { splitTagged } from '../fields.ts';
import type { Context } from '../format.ts';
import { asTyped } from '../prompt.ts';
import type { EventBase } from '../timeline.ts';
import { textIn, type View, viewsIn } from '../view.ts';
import { eventFor, HooksHeard } from './heard.ts';
import { type Feedback, feedbackIn } from './hook-rows.ts';
import { resultOf } from './result.ts';
import { actionOf } from './tools.ts';
import { openingOf, tokensOf } from './usage.ts';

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
  private lastReply = { id: '', opening: 0, total: 0 };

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
  private count(id: string, usage: View, { row, time, agent }: EventBase, isCopy: boolean): void {
    const { input, output } = tokensOf(usage);
    const [opening, total] = [openingOf(usage), input + output];
    // The input tells replies apart where their ids are redacted.
    const isNew = id !== this.lastReply.id || opening !== this.lastReply.opening;
    if (isNew || !id) this.hooks.flushRuns(agent);
    if (!isCopy && total > 0 && (isNew || total !== this.lastReply.total))
      this.context.emit({
        type: 'usage',
        row,
        time,
        agent,
        key: id || undefined,
        input,
        output,
        of: `${id} ${opening}`,
      });
    this.lastReply = { id, opening, total };
  }

  /** `isCopy`: the message is a subagent's, whose own file counts its tokens. */
  assistant(record: View, base: EventBase, cwd: string | undefined, isCopy = false): boolean {
    const message = record.object('message');
    const reply = message.optional('id');
    this.count(reply ?? '', message.object('usage'), base, isCopy);
    const content = message.get('content');
    const { wanted: calls, hasText, areKnown } = blocksIn(content, 'tool_use');
    const speaks = typeof content === 'string' || hasText;
    if (speaks && calls.length === 0) {
      const { row, time, agent, key } = base;
      this.hooks.flushTexts(agent);
      this.context.emit({ type: 'notice', row, time, agent, key, kind: 'reply' });
    }
    let index = 0;
    for (const block of calls) {
      const id = block.string('id');
      const name = block.string('name');
      // Where every id is redacted to one constant, the id cannot tell an early row from one on time.
      this.hooks.flushTexts(base.agent, id === this.lastCall ? undefined : id);
      this.lastCall = id;
      const { row, time, agent, key } = nth(base, index++);
      const model = message.optional('model');
      this.context.emit(
        Object.assign(
          { type: 'call' as const, row, time, agent, key, id, name, reply, cwd, model },
          actionOf(name, block.object('input')),
        ),
      );
    }
    return areKnown || (speaks && !holdsForeignCall(message));
  }

  user(record: View, base: EventBase): boolean {
    const content = record.object('message').get('content');
    const { wanted: results, others, areKnown } = blocksIn(content, 'tool_result');
    let index = 0;
    for (const block of results) this.result(block, record, nth(base, index++));
    if (results.length > 0 && others === 0) return true;
    const blocks = viewsIn(content);
    const texts = typeof content === 'string' ? [content] : blocks.map((block) => block.string('text'));
    const said = texts.map((text) => this.withoutHookText(text, base)).filter((text) => text.trim());
    if (results.length === 0 && (said.length > 0 || blocks.some((block) => block.get('type') === 'image')))
      this.speech(said.join('\n'), record, base);
    return typeof content === 'string' || areKnown;
  }

  speech(text: string, record: View, base: EventBase): void {
    const isHosts = record.get('isMeta') || record.get('isSynthetic') || record.get('promptSource') === 'system';
    if (record.get('isCompactSummary') || COMPACTION.test(text))
      this.context.emit({ type: 'notice', ...base, kind: 'compaction' });
    else if (isHosts || NOT_A_PERSON.test(text)) {
      const folder = SKILL.exec(text)?.[1];
      const loaded = folder ? { path: `${folder}/SKILL.md`, text } : undefined;
      this.context.emit({ type: 'notice', ...base, kind: 'notification', loaded });
    } else {
      this.hooks.flushTexts(base.agent);
      const typed = asTyped(text);
      // The `/clear` that opens a file ended the session before it, and says nothing of this one.
      if (typed !== '/clear' || this.lastCall) this.context.emit({ type: 'prompt', ...base, text: typed });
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

  private result(block: View, record: View, base: EventBase): void {
    const call = block.string('tool_use_id');
    const failed = block.get('is_error') === true;
    // A hook's text may end any result.
    const isNeeded =
      failed ||
      (this.context.needsOutput?.(call, base.agent) ?? true) ||
      ['hook', 'operation feedback'].some((word) => block.mayHold(word));
    const whole = isNeeded ? textIn(block.get('content')) : '';
    const feedback = failed ? feedbackIn(whole) : undefined;
    const byHook = this.denied.delete(call) || feedback?.event === 'PreToolUse';
    if (failed && !whole.startsWith('Exit code') && (byHook || saysDenied(whole, record))) {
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

const saysDenied = (text: string, record: View) =>
  text.startsWith('Hook PreToolUse') || record.object('permissionDecision').get('source') === 'hook';

/** The blocks of one type in a message's content, and what stands beside them. */
function blocksIn(content: unknown, wantedType: string) {
  const wanted: View[] = [];
  let others = 0;
  let hasText = false;
  let isStrange = false;
  for (const block of viewsIn(content)) {
    const type = block.string('type');
    if (type === wantedType) wanted.push(block);
    else {
      others++;
      hasText ||= type === 'text';
      isStrange ||= type !== 'text' && !KNOWN_BLOCK.test(type);
    }
  }
  return { wanted, others, hasText, areKnown: wanted.length + others > 0 && !isStrange };
}

/** Other hosts have the same rows around calls of their own. */
const holdsForeignCall = (message: View) =>
  message.has('tool_calls') || message.objects('content').some((block) => /call/i.test(block.string('type')));

export function isKnownMessage(record: View): boolean {
  const message = record.object('message');
  const content = message.get('content');
  return typeof content === 'string' ? !holdsForeignCall(message) : blocksIn(content, 'text').areKnown;
}

/** One row can hold several calls or results, and each needs a key of its own. */
const nth = (base: EventBase, index: number): EventBase =>
  index === 0 || !base.key ? base : { ...base, key: `${base.key}#${index}` };

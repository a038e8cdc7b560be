// Droid keeps what its hooks printed on rows that only the person sees, and not the text that it made of that.
import { type JsonObject, parseJson } from '../../lib/files/json.ts';
import { integer, object, objects, optional, string } from '../fields.ts';
import type { EventBase, HookOutput, HookRun } from '../timeline.ts';

/** At these events a hook's plain output is context too. */
const TAKES_PLAIN = /^(?:SessionStart|UserPromptSubmit)$/;

/** What one hook said for the model, and whether that blocks. */
function saidBy(event: string, { exitCode, stdout, stderr }: JsonObject): { text: string; blocks: boolean } {
  const exit = integer(exitCode);
  if (exit === 2) return { text: string(stderr), blocks: true };
  if (exit !== 0) return { text: '', blocks: false };
  const reply = parseJson(string(stdout));
  if (reply === undefined) return { text: TAKES_PLAIN.test(event) ? string(stdout) : '', blocks: false };
  const { decision, reason, hookSpecificOutput } = object(reply);
  const { permissionDecision, permissionDecisionReason, additionalContext } = object(hookSpecificOutput);
  if (permissionDecision === 'deny') return { text: string(permissionDecisionReason), blocks: true };
  return decision === 'block'
    ? { text: string(reason), blocks: true }
    : { text: string(additionalContext), blocks: false };
}

/** The runs on one row, which holds all the hooks of one event, and the texts of those that spoke. */
export function hookEvents(message: JsonObject, base: EventBase): (HookOutput | HookRun)[] {
  const event = string(message.hookEventName);
  const results = objects(message.hookResults);
  const [start, end] = [integer(message.hookStartTime), integer(message.hookEndTime)];
  const milliseconds = results.length === 1 && start && end ? end - start : undefined;
  return results.flatMap((result, index) => {
    const by = optional(objects(message.hookCommands)[index]?.command);
    const said = saidBy(event, result);
    const text = said.text.trim();
    const failed = !said.blocks && integer(result.exitCode) !== 0;
    const key = base.key && `${base.key}#${index}`;
    const run: HookRun = {
      type: 'hook-run',
      ...base,
      key: key && `${key} run`,
      event,
      by,
      outcome: failed ? 'error' : said.blocks ? 'denied' : 'ok',
      characters: text.length,
      delivered: text.length,
      milliseconds,
      error: failed ? optional(string(result.stderr).trim().split('\n', 1)[0]) : undefined,
    };
    return text ? [{ type: 'hook', ...base, key, event, by, text } as const, run] : [run];
  });
}

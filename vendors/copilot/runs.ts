import type { JsonObject } from '../../lib/files/json.ts';
import { object, string } from '../fields.ts';
import type { EventBase, HookOutput, HookRun } from '../timeline.ts';

const EVENTS = new Map([
  ['userPromptSubmitted', 'UserPromptSubmit'],
  ['agentStop', 'Stop'],
]);
const DENIED = /^Denied by preToolUse hook(?:: |$)/;

/** A denial is keyed by the id of the call that it refuses. */
export const deniedCalls = ({ hookType, output }: JsonObject): string[] =>
  hookType === 'preToolUse'
    ? Object.keys(object(output)).filter(
        (field) => !/^(?:additionalContext|permissionDecision|modifiedArgs)/.test(field),
      )
    : [];

function errorOf(data: JsonObject): string {
  const message = string(object(data.error).message);
  return (/^Stderr: (.+)/m.exec(message)?.[1] ?? message.split('\n', 1)[0] ?? '').slice(0, 200);
}

/** A `hook.end` row tells of all the hooks of one event together. */
export function hookEvents(data: JsonObject, base: EventBase): (HookOutput | HookRun)[] {
  const type = string(data.hookType) || 'hook';
  const event = EVENTS.get(type) ?? type.replace(/^./, (first) => first.toUpperCase());
  const denied = deniedCalls(data);
  // A subagent stops whatever this event's hooks say.
  const isDropped = type === 'agentStop' && base.agent !== undefined;
  const outputs = Object.entries(object(data.output))
    .filter(([field, text]) => string(text) && (denied.includes(field) || /^additionalContext$|[rR]eason$/.test(field)))
    .map(([field, said]): HookOutput => {
      const [key, text] = [base.key && `${base.key} ${field}`, string(said).replace(DENIED, '')];
      return { type: 'hook', ...base, key, event, ...(isDropped ? { text: '', full: text } : { text }) };
    });
  const characters = outputs.reduce((sum, { text, full }) => sum + (full ?? text).length, 0);
  const isDenial = denied.length > 0 || object(data.output).decision === 'block';
  const outcome = data.success === false ? 'error' : isDenial ? 'denied' : 'ok';
  const error = outcome === 'error' ? errorOf(data) : undefined;
  const delivered = isDropped ? 0 : characters;
  return [...outputs, { type: 'hook-run', ...base, event, outcome, characters, delivered, error }];
}

// OpenCode 2 keeps a reply with all its calls in one message. Here that is taken apart into the parts of version 1.
import type { JsonObject } from '../../lib/files/json.ts';
import { words } from '../../lib/text/words.ts';
import { object, objects, optional, string, textOf } from '../fields.ts';
import type { Parts } from './parts.ts';

const DULL = words('idle system skill agent-switched model-switched');
const SHELL_TAGS = /^<shell id=[\s\S]*?">\n|\n<\/shell>\s*$/g;

function partOf({ id, name, state, time }: JsonObject): JsonObject {
  const { status, input, content, error, metadata } = object(state);
  const { created: start, completed: end } = object(time);
  return {
    type: 'tool',
    callID: id,
    tool: name,
    state: {
      status: status === 'streaming' ? 'pending' : status,
      input,
      output: textOf(content),
      error: object(error).message,
      metadata,
      time: { start, end },
    },
  };
}

/** It may bring the output of a command that ended in the background. */
function synthetic(parts: Parts, { text, time, metadata }: JsonObject, row: number): void {
  const state = { output: string(text).replace(SHELL_TAGS, ''), metadata, time: { end: object(time).created } };
  if (!parts.ended(string(object(metadata).shellID), state, row)) parts.prompt({ time }, [], row);
}

/** False for a type of message that is not known. */
export function readMessage(parts: Parts, message: JsonObject, row: number): boolean {
  const { type, time, tokens } = message;
  if (type === 'assistant') {
    parts.reply({ time, modelID: object(message.model).id }, row);
    for (const block of objects(message.content)) if (block.type === 'tool') parts.part(partOf(block), row);
  } else if (type === 'user' || type === 'shell')
    parts.prompt({ time }, [{ type: 'text', text: message.text ?? message.command }], row);
  else if (type === 'compaction') parts.prompt({ time }, [{ type }], row);
  else if (type === 'synthetic') synthetic(parts, message, row);
  else if (type === 'location-switched') parts.moveTo(optional(object(message.location).directory));
  else return DULL.has(string(type));
  parts.part({ type: 'step-finish', tokens }, row);
  return true;
}

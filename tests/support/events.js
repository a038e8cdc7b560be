import { join } from 'node:path';
import { mayHoldLine } from '../../analyzer/lines/find.ts';
import { readTranscript } from '../../analyzer/read/transcript.ts';
import { folder } from './files.js';

/** The events of these types in the file at a path. */
export async function eventsAt(path, types) {
  const events = [];
  await readTranscript({ path, name: path, size: 1, named: true }, (event) => events.push(event), { mayHoldLine });
  return events.filter(({ type }) => types.includes(type));
}

/** The same of a text, or of a list of records. */
export const eventsIn = (content, types) => eventsAt(join(folder({ 'a.jsonl': content }), 'a.jsonl'), types);

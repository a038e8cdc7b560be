import type { TimelineEvent } from './timeline.ts';

/** A 53-bit hash, so that a long file's keys fit in memory as numbers. */
export function hash(text: string): number {
  let [low, high] = [0x811c9dc5, 0x2545f491];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995) ^ (high >>> 15);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

const sample = (text: string) => (text.length > 200 ? `${text.length}${text.slice(0, 80)}${text.slice(-120)}` : text);

function contentOf(event: TimelineEvent): string {
  if (event.type === 'call')
    return `${event.id} ${event.name} ${'command' in event ? sample(event.command) : 'paths' in event ? event.paths : ''}`;
  return event.type === 'notice' ? event.kind : `${event.type} ${sample(event.text)}`;
}

/** Finds the events that a reopened session wrote again. A copy has the key and the content of an earlier event. */
export class Copies {
  private readonly contents = new Map<number, number>();

  /** Also takes the key off an event when different events share it, as they do when ids are redacted. */
  isCopy(event: TimelineEvent): boolean {
    if (event.key === undefined || event.type === 'notice') return false;
    const key = hash(event.key);
    const content = hash(contentOf(event)) % 2 ** 30;
    const earlier = this.contents.get(key);
    if (earlier === content) return true;
    this.contents.set(key, earlier === undefined ? content : -1);
    if (earlier !== undefined) event.key = undefined;
    return false;
  }
}

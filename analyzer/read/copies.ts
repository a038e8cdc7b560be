import { mix } from '../../lib/text/hash.ts';
import type { TimelineEvent } from '../../vendors/timeline.ts';

function contentOf(event: Exclude<TimelineEvent, { type: 'notice' | 'usage' }>): number {
  if (event.type === 'hook-run') return mix(event.characters, `${event.event} ${event.by}`, 0x01000193);
  if (event.type === 'result') return mix(1, event.call, 0x01000193);
  if (event.type !== 'call') return mix(event.type.length, event.text, 0x01000193);
  const what =
    event.tool === 'shell'
      ? event.command
      : event.tool === 'read' || event.tool === 'write'
        ? event.paths.join()
        : event.name;
  return mix(mix(0, event.id, 0x01000193), what, 0x01000193);
}

/**
 * Finds the events that a reopened session wrote again. A copy has the key and the content of an earlier event.
 * A result is told by its call and not by its text, and is no copy while that call awaits one.
 */
export class Copies {
  private readonly contents = new Map<string, number>();
  private readonly unanswered = new Map<string, number>();
  /** The last key that different events shared. A key made from it, such as a hook's, tells as little. */
  private shared: string | undefined;

  /** Also takes the key off an event when different events share it, as they do when ids are redacted. */
  isCopy(event: TimelineEvent): boolean {
    if (event.key === undefined || event.type === 'notice' || event.type === 'usage') return false;
    const { key } = event;
    const awaited = event.type === 'result' && this.answer(event.call);
    const content = contentOf(event);
    const earlier = this.shared !== undefined && key.startsWith(this.shared) ? -1 : this.contents.get(key);
    if (earlier === content && !awaited) return true;
    if (event.type === 'call') this.unanswered.set(event.id, (this.unanswered.get(event.id) ?? 0) + 1);
    this.contents.set(key, earlier === undefined ? content : -1);
    if (earlier !== undefined) event.key = undefined;
    // Only the audit gets the runs of hooks, so they must not decide what becomes of other events.
    if (earlier !== undefined && earlier !== -1 && event.type !== 'hook-run') this.shared = key;
    return false;
  }

  private answer(call: string): boolean {
    const count = this.unanswered.get(call) ?? 0;
    if (count > 1) this.unanswered.set(call, count - 1);
    else this.unanswered.delete(call);
    return count > 0;
  }
}

import type { TimelineEvent } from '../../vendors/timeline.ts';
import type { StringRows } from './sink.ts';

/** Strings that are looked through for one event, which keeps a huge record linear. */
const REACH = 300;

/** In a record that spans rows, finds the row that holds each event. Events of one type come in the record's order. */
export class Locator {
  private readonly from = new Map<string, number>();

  constructor(private readonly strings: StringRows) {}

  rowOf(event: TimelineEvent): number | undefined {
    if (event.type !== 'call' && !('text' in event)) return undefined;
    const from = this.from.get(event.type) ?? 0;
    const near = this.strings.slice(from, from + REACH);
    const text = event.type !== 'call' ? event.text.trim() : event.tool === 'shell' ? event.command : event.name;
    if (!text) return undefined;
    // An adapter may have cut a host's wrapping off an output, or put several strings together.
    const opening = text.slice(0, 200);
    const tests: ((whole: string) => boolean)[] = [
      (whole) => whole === text,
      (whole) => whole.includes(text),
      (whole) => whole.includes(opening.split('\n', 1)[0] ?? opening),
    ];
    for (const test of event.type === 'call' ? tests : tests.slice(1)) {
      const at = near.findIndex(([whole]) => test(whole));
      if (at < 0) continue;
      this.from.set(event.type, from + at + 1);
      return near[at]?.[1];
    }
    return undefined;
  }
}

import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { tailOf } from '../../lib/files/tail.ts';
import { mask } from '../../lib/text/mask.ts';
import { TIMELINE_VERSION, type TimelineEvent, type TimelineHeader } from '../../vendors/timeline.ts';
import type { Checkout } from '../checkout.ts';
import { appendLines, attempt, fileName } from './store.ts';

/** An event as it is written: a reader fills in the row. */
export type Row = TimelineEvent extends infer Event ? (Event extends unknown ? Omit<Event, 'row'> : never) : never;

const HEAD = 2000;
const TAIL = 6000;
/** Masked along with what is kept, so that a cut cannot leave half a credential. */
const MARGIN = 5000;
/** More than any host lets a model see of one output, so that a trace holds every line that the model got. */
const WHOLE_OUTPUT = 48_000;
const RECENT_BYTES = 64 * 1024;
/** A longer file holds more than torn attempts at its header. */
const OPENING_BYTES = 2048;

/** A text with its credentials masked and, if it is long, its middle left out. Lines come at the end, which is kept. */
export function capped(text: string, keptWhole = HEAD + TAIL): string {
  if (text.length <= keptWhole) return mask(text);
  return `${mask(text.slice(0, HEAD + MARGIN)).slice(0, HEAD)}\n[cut]\n${mask(text.slice(-TAIL - MARGIN)).slice(-TAIL)}`;
}

const rowText = (row: Row): string =>
  JSON.stringify({ ...row, time: new Date().toISOString() }, (key, value) => {
    if (value === undefined) return value;
    if (key === 'text' && row.type !== 'prompt') return capped(value, WHOLE_OUTPUT);
    if (key === 'text' || key === 'command' || key === 'full') return capped(value);
    return key === 'paths' ? value.slice(0, 100).map(capped) : value;
  });

/** One session's timeline, as the hooks see it. */
export class Trace {
  private readonly file: string;
  private readonly header: string;

  constructor({ shared }: Checkout, host: string, session: string) {
    this.file = join(shared, 'traces', `${fileName(session)}.jsonl`);
    this.header = JSON.stringify({
      type: 'timeline',
      version: TIMELINE_VERSION,
      host,
      session,
    } satisfies TimelineHeader);
  }

  add(rows: Row[]): void {
    if (rows.length === 0) return;
    appendLines(this.file, [...(attempt(() => this.hasHeader()) ? [] : [this.header]), ...rows.map(rowText)]);
  }

  /** A full disk or a kill can leave the file empty, or its first row torn. */
  private hasHeader(): boolean {
    return statSync(this.file).size > OPENING_BYTES || readFileSync(this.file).includes(this.header);
  }

  hasCall(id: string): boolean {
    const mark = `"id":${JSON.stringify(id)}`;
    return (
      attempt(() => tailOf(this.file, RECENT_BYTES).includes(mark) || readFileSync(this.file).includes(mark)) ?? false
    );
  }
}

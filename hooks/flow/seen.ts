import { join } from 'node:path';
import type { Checkout } from '../checkout.ts';
import { appendRow, attempt, fileName, fingerprint, readRows } from '../state/store.ts';

type Speaker = 'verb' | 'hook' | 'asked';

type Row = { subject: string; line: string; by: Speaker } | { compactions: number | null };

/** A line, with the state behind it: the same words about a changed state are news. */
export interface Said {
  subject: string | null;
  text: string;
  fact: string | null;
}

/** The lines that one session has seen since its context was last emptied. */
export class Seen {
  private readonly file: string;

  constructor({ local }: Checkout, session: string) {
    this.file = join(local, 'seen', `${fileName(session)}.jsonl`);
  }

  /** Who has said this line since the subject last had another. */
  speakers(said: Said): Speaker[] {
    const { subject, line } = keyOf(said);
    let speakers: Speaker[] = [];
    for (const row of readRows<Row>(this.file)) {
      if ('compactions' in row || (row.subject === subject && row.line !== line)) speakers = [];
      else if (row.subject === subject) speakers.push(row.by);
    }
    return speakers;
  }

  /** Where state cannot be written, nothing counts as seen, and the line is printed every time. */
  add(said: Said, by: Speaker): void {
    attempt(() => appendRow(this.file, { ...keyOf(said), by }));
  }

  /** Arms every line again. A host that only keeps a count of compactions passes it, and each count acts once. */
  forget(compactions: number | null = null): void {
    const known = (row: Row) => 'compactions' in row && row.compactions === compactions;
    if (compactions === null || !readRows<Row>(this.file).some(known))
      attempt(() => appendRow(this.file, { compactions }));
  }
}

const keyOf = ({ subject, text, fact }: Said) => ({ subject: subject ?? '', line: fingerprint(`${text}\n${fact}`) });

// Most transcripts hold no line. To write a file for each would take a tenth of a run, so they share one list.
import { appendFileSync, readFileSync } from 'node:fs';
import { parseJson } from '../../files/json.ts';
import { FORMAT_NAMES, type FormatName } from '../../vendors/registry.ts';
import type { Entry } from './entry.ts';

export interface Lineless extends Pick<Entry, 'stamps'> {
  format: FormatName;
}

/** Every run reads the whole list, so a longer one takes no more rows. */
const MAX_CHARACTERS = 16_000_000;

function textAt(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** Each row is a name, a space and JSON. Threads and runs only ever append, and the last row of a name counts. */
export class LinelessList {
  private readonly rows = new Map<string, string>();
  private readonly isFull: boolean;
  private added = '';

  constructor(private readonly path: string) {
    const text = textAt(path);
    this.isFull = text.length > MAX_CHARACTERS;
    for (const row of text.split('\n')) this.rows.set(row.slice(0, row.indexOf(' ')), row);
  }

  /** Undefined also where the row is torn. */
  get(name: string): Lineless | undefined {
    const row = this.rows.get(name);
    const found = row ? (parseJson(row.slice(name.length)) as Lineless | undefined) : undefined;
    return found?.stamps && FORMAT_NAMES.includes(found.format) ? found : undefined;
  }

  /** False where the list is full. */
  add(name: string, file: Lineless): boolean {
    // The newline comes first, so that a torn row takes no other with it.
    if (!this.isFull) this.added += `\n${name} ${JSON.stringify(file)}`;
    return !this.isFull;
  }

  save(): void {
    try {
      if (this.added) appendFileSync(this.path, this.added, { mode: 0o600 });
    } catch {
      // A cache that cannot be written only costs time.
    }
  }
}

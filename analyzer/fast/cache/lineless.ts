// Most transcripts hold no line. To write a file for each would take a tenth of a run, so they share one list.
import { appendFileSync, rmSync, statSync } from 'node:fs';
import { readIfPresent } from '../../../lib/files/if-present.ts';
import { parseJson } from '../../../lib/files/json.ts';
import { FORMAT_NAMES, type FormatName } from '../../../vendors/registry.ts';
import type { Entry } from './entry.ts';

export interface Lineless extends Pick<Entry, 'stamps'> {
  format: FormatName;
}

/** Every run reads the whole list, so a longer one takes no more rows. */
const MAX_CHARACTERS = 16_000_000;
/** A full one is then dropped, since many of its rows may be about files that have changed or gone. */
const FULL_FOR_MS = 24 * 60 * 60 * 1000;

function dropIfLongFull(path: string): void {
  try {
    const { size, mtimeMs } = statSync(path);
    if (size > MAX_CHARACTERS && Date.now() - mtimeMs > FULL_FOR_MS) rmSync(path);
  } catch {
    // There is none yet, or another thread has dropped it.
  }
}

/** Each row is a name, a space and JSON. Threads and runs only ever append, and the last row of a name counts. */
export class LinelessList {
  private readonly rows = new Map<string, string>();
  private readonly room: number;
  private added = '';

  constructor(private readonly path: string) {
    dropIfLongFull(path);
    const text = readIfPresent(path) ?? '';
    this.room = MAX_CHARACTERS - text.length;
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
    if (this.added.length > this.room) return false;
    // The newline comes first, so that a torn row takes no other with it.
    this.added += `\n${name} ${JSON.stringify(file)}`;
    return true;
  }

  save(): void {
    try {
      if (this.added) appendFileSync(this.path, this.added, { mode: 0o600 });
    } catch {
      // A cache that cannot be written only costs time.
    }
  }
}

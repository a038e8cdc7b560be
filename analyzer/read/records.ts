import { parseJson } from '../../lib/files/json.ts';
import type { Chunks } from './bytes.ts';
import type { DocumentReader } from './document.ts';
import { documentStart, withWholeHead } from './layout.ts';
import { LIMITS } from './limits.ts';
import { salvage } from './salvage.ts';
import { deliver, type RecordSink } from './sink.ts';

const NEWLINE = 10;
const BRACKET = 91;
const BRACE = 123;

/** Turns the bytes of one row into its value, or undefined when it is not JSON. */
export const parseWholeRow = (bytes: Buffer, start: number, end: number): unknown =>
  parseJson(bytes.toString('utf8', start, end));

/** The tokenizer is slow to load, and most runs never need it. */
async function documentReader(sink: RecordSink, row: number): Promise<DocumentReader> {
  return new (await import('./document.ts')).DocumentReader(sink, row);
}

/** Splits a file's bytes into records, keeping every whole one and reporting what is damaged. */
export async function readRecords(chunks: Chunks, sink: RecordSink): Promise<void> {
  let reader: RowReader | DocumentReader | undefined;
  for await (const chunk of withWholeHead(chunks)) {
    const start = reader ? undefined : documentStart(chunk);
    if (start && chunk.toString('utf8', 0, start.offset).trim()) sink.damage(1, 'Text above the JSON is skipped.');
    reader ??= start ? await documentReader(sink, start.row) : new RowReader(sink);
    await reader.write(start ? chunk.subarray(start.offset) : chunk);
    if (sink.done) return;
  }
  reader?.end();
}

class RowReader {
  private row = 1;
  /** The start of a row that earlier chunks held. */
  private held: Buffer[] = [];
  private heldBytes = 0;
  private streamed: DocumentReader | undefined;

  constructor(private readonly sink: RecordSink) {}

  async write(chunk: Buffer): Promise<void> {
    let start = this.heldBytes > 0 ? 0 : this.skim(chunk, 0);
    for (let end = chunk.indexOf(NEWLINE, start); end >= 0 && !this.sink.done; end = chunk.indexOf(NEWLINE, start)) {
      if (this.heldBytes > 0) this.finishHeld(chunk.subarray(0, end), false);
      else this.read(chunk, start, end, false);
      this.row++;
      for (start = end + 1; chunk[start] === NEWLINE; start++) this.row++;
      start = this.skim(chunk, start);
    }
    if (start === chunk.length || this.sink.done) return;
    this.held.push(Buffer.from(chunk.subarray(start)));
    this.heldBytes += chunk.length - start;
    if (this.heldBytes > LIMITS.heldRowBytes) await this.stream();
  }

  end(): void {
    if (this.heldBytes > 0) this.finishHeld(Buffer.alloc(0), true);
  }

  /** Gives the start of the next row that must be parsed. */
  private skim(chunk: Buffer, start: number): number {
    const passed = this.sink.skim?.(chunk, start, this.row);
    this.row += passed?.count ?? 0;
    return passed?.end ?? start;
  }

  private async stream(): Promise<void> {
    for (const part of this.held.splice(0)) {
      const start = this.streamed ? 0 : part.findIndex((byte) => byte !== 0);
      if (start < 0) continue;
      if (start > 0) this.sink.damage(this.row, PADDED);
      this.streamed ??= await documentReader(this.sink, this.row);
      this.streamed.write(part.subarray(start));
    }
  }

  private finishHeld(last: Buffer, isLast: boolean): void {
    const bytes = Buffer.concat([...this.held, last, Buffer.of(NEWLINE)]);
    const end = bytes.length - 1;
    if (this.streamed) {
      this.streamed.write(bytes.subarray(0, end));
      this.streamed.end();
    } else if (!this.sink.skim?.(bytes, 0, this.row).count) this.read(bytes, 0, end, isLast);
    [this.held, this.heldBytes, this.streamed] = [[], 0, undefined];
  }

  private read(bytes: Buffer, start: number, end: number, isLast: boolean): void {
    this.sink.onRow?.(bytes, start, end);
    const opensJson = bytes[start] === BRACE || bytes[start] === BRACKET;
    const value = opensJson ? parseWholeRow(bytes, start, end) : undefined;
    if (typeof value === 'object' && value !== null) {
      deliver(value, this.row, this.sink);
      return;
    }
    const text = bytes.toString('utf8', start, end);
    const { records, lost } = salvage(text);
    if (WIDE.test(text)) this.sink.damage(this.row, UNMARKED);
    else if (lost) this.sink.damage(this.row, describeDamage(text, records.length, isLast));
    else if (text.includes('\0')) this.sink.damage(this.row, PADDED);
    else if (records.length > 1) this.sink.damage(this.row, 'Several records share this row. Each is read.');
    for (const record of records) deliver(record, this.row, this.sink);
  }
}

const WIDE = /^\0?\{\0"\0/;
const UNMARKED = 'This row looks like UTF-16 without a BOM, of which only ASCII is read. Save the file as UTF-8.';
const PADDED = 'This row is padded with NUL bytes, as after a crash. Whatever they replaced is lost.';

function describeDamage(text: string, kept: number, isLast: boolean): string {
  if (kept > 0) return 'This row holds a torn record or other text. The whole records in it are read.';
  if (!text.trimStart().startsWith('{')) return 'This row is not JSON, and is skipped.';
  return isLast
    ? 'The last row breaks off, and is skipped. If the session is still running, try again later.'
    : 'This row is torn or not valid JSON, and is skipped.';
}

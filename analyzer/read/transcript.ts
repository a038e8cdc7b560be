import { basename, dirname } from 'node:path';
import type { JsonObject } from '../../lib/files/json.ts';
import { causeOf, UserError } from '../../lib/text/user-error.ts';
import type { Context, Format, Reader } from '../../vendors/format.ts';
import { FORMAT_NAMES, FORMATS, type FormatName } from '../../vendors/registry.ts';
import { TIMELINE_VERSION, type TimelineEntry } from '../../vendors/timeline.ts';
import type { View } from '../../vendors/view.ts';
import { chunksOf } from './bytes.ts';
import { Copies } from './copies.ts';
import type { InputFile } from './discover.ts';
import { Flaws, OPENING_RECORDS, type RowProblem } from './flaws.ts';
import { Locator } from './locator.ts';
import { Neighbours } from './neighbours.ts';
import { readRecords } from './records.ts';
import type { RecordSink, Rows, StringRows } from './sink.ts';
import { readStore, storeOf } from './store.ts';

export interface Reading {
  /** Undefined when the file is no transcript, or one in which nothing can be measured. */
  format?: FormatName;
  problems: RowProblem[];
  /** It is JSON in no known format. */
  skipped: boolean;
}

export const isSecondary = ({ format }: Pick<Reading, 'format'>): boolean =>
  format !== undefined && FORMATS[format].secondary === true;

export interface ReadState {
  readonly format: FormatName | undefined;
  /** Since the format was recognised. */
  readonly records: number;
  /** Enough of its first records were understood that the rest cannot put the format in doubt. */
  readonly isFamiliar: boolean;
  /** A record went through the tokenizer, and so was not shown to `onRow`. */
  readonly streamed: boolean;
  /** A record with a marker was not understood. */
  readonly missedMarker: boolean;
}

/** Gives views of a chunk's rows, whose fields are decoded only when they are asked for. */
interface RowViewer {
  readonly row: View;
  /** False where it cannot take the chunk. */
  load(chunk: Buffer): boolean;
  /** Makes `row` the view of the row at `start`, and gives the place of its newline, or -1 where it must be parsed. */
  viewRow(start: number): number;
}

export interface ReadOptions extends Pick<Context, 'needsOutput'> {
  /** A quick test that every text with a wanted line passes. */
  mayHoldLine: (text: string) => boolean;
  /** Stops the reading when it returns true. */
  enough?: (state: ReadState) => boolean;
  /** Spares the parsing of each row whole, where the format's reader takes views. */
  skimmer?: RowViewer | undefined;
  /** Gives the rows from `start` on that need no reading. */
  passOver?: (chunk: Buffer, start: number, state: ReadState) => Rows | undefined;
  /** Is shown each of the other rows before it is read. True where its events are not needed. */
  onRow?: (bytes: Buffer, start: number, end: number, state: ReadState) => boolean;
  /** Told how much has been read so far. */
  onBytes?: (bytes: number) => void;
  neighbours?: Neighbours;
  /** Also emits the events that a reopened session wrote again. */
  keepCopies?: boolean;
  /** The `hook-run` events are not needed, and may be left out. */
  withoutRuns?: boolean;
}

/** Streams a file's neutral timeline to `emit`. What is wrong with the file is in `problems`; only a bug throws. */
export async function readTranscript(
  file: InputFile,
  emit: (entry: TimelineEntry) => void,
  options: ReadOptions,
): Promise<Reading> {
  const sink = new TranscriptSink(file, emit, options);
  const store = storeOf(file);
  try {
    if (store) await readStore(store, file, sink);
    else await readRecords(chunksOf(file.path, options.onBytes), sink);
  } catch (error) {
    if (!(error instanceof UserError)) throw sink.ownFault(error);
    sink.fail(error);
  }
  return sink.finish();
}

/** Reads no more of a file than tells its format and the folder in which its session started. */
export async function readOpening(file: InputFile): Promise<Reading & { cwd?: string }> {
  let cwd: string | undefined;
  const enough = ({ records }: ReadState) => cwd !== undefined || records >= OPENING_RECORDS;
  const take = (entry: TimelineEntry) => {
    cwd ??= 'cwd' in entry ? entry.cwd : undefined;
  };
  return { ...(await readTranscript(file, take, { enough, mayHoldLine: () => false })), cwd };
}

class TranscriptSink implements RecordSink, ReadState {
  format: FormatName | undefined;
  records = 0;
  streamed = false;
  private reader: Reader | undefined;
  /** The formats that share the reader. The second record tells them apart. */
  private siblings: FormatName[] = [];
  private readonly copies = new Copies();
  readonly mayHoldLine: ReadOptions['mayHoldLine'];
  private readonly flaws: Flaws;
  private failure: RowProblem | undefined;
  private hasHeader = false;
  private hasCall = false;
  private row = 0;
  private locator: Locator | undefined;

  constructor(
    private readonly file: InputFile,
    private readonly emit: (entry: TimelineEntry) => void,
    private readonly options: ReadOptions,
  ) {
    this.mayHoldLine = options.mayHoldLine;
    this.flaws = new Flaws(options.mayHoldLine);
  }

  get isFamiliar(): boolean {
    return this.records >= OPENING_RECORDS || 2 * (this.records - this.flaws.strange.opening) >= OPENING_RECORDS;
  }

  get missedMarker(): boolean {
    return this.flaws.strange.marked > 0;
  }

  get done(): boolean {
    if (!this.format) return this.flaws.isHopeless;
    return FORMATS[this.format].unmeasurable !== undefined || this.options.enough?.(this) === true;
  }

  record(record: JsonObject, row: number, strings?: StringRows): void {
    this.streamed ||= strings !== undefined;
    if (this.done) return;
    this.row = row;
    this.locator = strings?.length ? new Locator(strings) : undefined;
    this.reader ??= this.open(record);
    if (!this.reader) {
      this.flaws.notRecognised(record);
      return;
    }
    if (++this.records === 2)
      this.format = this.siblings.find((name) => FORMATS[name].recognises(record)) ?? this.format;
    if (!this.reader.read(record, row)) this.flaws.notUnderstood(record, row, this.records);
  }

  skim(chunk: Buffer, from: number, first: number): Rows {
    const { skimmer, passOver, onRow } = this.options;
    const { reader } = this;
    const isSettled = this.records >= 2 || this.siblings.length === 1;
    let [start, row] = [from, first];
    while (reader && isSettled && !this.done && skimmer?.load(chunk)) {
      const passed = passOver?.(chunk, start, this);
      row += passed?.count ?? 0;
      start = passed?.end ?? start;
      if (!reader.readView) break;
      const end = skimmer.viewRow(start);
      // Without a type it may be a document, which holds a list of records.
      if (end < 0 || !skimmer.row.has('type')) break;
      const isSpared = onRow?.(chunk, start, end, this) && reader.understands?.(skimmer.row);
      this.row = row;
      this.locator = undefined;
      this.records++;
      if (!isSpared && !reader.readView(skimmer.row, row))
        this.flaws.notUnderstood(skimmer.row.whole(), row, this.records);
      start = end + 1;
      row++;
    }
    return { count: row - first, end: start };
  }

  onRow(bytes: Buffer, start: number, end: number): void {
    this.options.onRow?.(bytes, start, end, this);
  }

  damage(row: number, message: string): void {
    this.flaws.damage(row, message);
  }

  ownFault(cause: unknown): Error {
    return new Error(`${causeOf(cause)}, while reading ${this.file.name}:${this.row}`, { cause });
  }

  fail(error: UserError): void {
    const what = this.hasHeader ? 'The rest of it' : 'It';
    this.failure = {
      row: Math.max(1, this.row),
      message: `${what} cannot be read: ${causeOf(error)}.`,
    };
  }

  finish(): Reading {
    const { failure, flaws } = this;
    if (failure && (!this.format || !this.hasHeader)) return { problems: [failure], skipped: false };
    if (!this.format) return flaws.ofOtherFile(this.file);
    const { title, unmeasurable }: Format = FORMATS[this.format];
    if (unmeasurable) return { problems: [{ row: 1, message: unmeasurable }], skipped: false };
    this.locator = undefined;
    this.reader?.end?.();
    const lookalike = this.hasCall ? undefined : flaws.ofLookalike(title);
    if (lookalike) return { problems: [lookalike], skipped: false };
    const problems = flaws.ofTranscript(title, this.records);
    const gap = this.reader?.gap?.();
    if (gap) problems.push({ row: 1, message: gap });
    return { format: this.format, problems: failure ? [...problems, failure] : problems, skipped: false };
  }

  private open(record: JsonObject): Reader | undefined {
    this.format = FORMAT_NAMES.find((name) => FORMATS[name].recognises(record));
    if (!this.format) return undefined;
    const { host, open } = FORMATS[this.format];
    this.siblings = FORMAT_NAMES.filter((name) => FORMATS[name].open === open);
    const { neighbours = new Neighbours(this.file.path) } = this.options;
    const emit = (entry: TimelineEntry) => {
      if (!this.hasHeader && entry.type !== 'timeline')
        this.emit({ type: 'timeline', version: TIMELINE_VERSION, host });
      this.hasHeader = true;
      this.hasCall ||= entry.type === 'call';
      if (entry.type !== 'timeline') {
        if (!this.options.keepCopies && this.copies.isCopy(entry)) return;
        if (entry.row === this.row) entry.row = this.locator?.rowOf(entry) ?? entry.row;
      }
      this.emit(entry);
    };
    return open({
      emit,
      name: basename(this.file.path),
      folder: basename(dirname(this.file.path)),
      beside: (path) => neighbours.beside(path),
      mayHoldLine: this.mayHoldLine,
      withoutRuns: this.options.withoutRuns,
      needsOutput: this.options.needsOutput,
    });
  }
}

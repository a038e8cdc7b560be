import { MAX_COMMAND_LENGTH } from '../../../lib/shell/parse.ts';
import { printable } from '../../../lib/text/printable.ts';
import { FORMATS } from '../../../vendors/registry.ts';
import type { Call, Result, TimelineEntry } from '../../../vendors/timeline.ts';
import { canShowLine, withoutRowNumbers } from '../../digest/outputs.ts';
import { compileMarker, findLines, markerIn, mayHoldLine, rowsOf } from '../../lines/find.ts';
import { EACH_MARKER, MARKER_AFTER_SENTENCE, MARKER_FIELD } from '../../lines/marker.ts';
import { rowsWith } from '../../lines/rows.ts';
import type { InputFile } from '../../read/discover.ts';
import type { Neighbours } from '../../read/neighbours.ts';
import { parseWholeRow } from '../../read/records.ts';
import type { Rows } from '../../read/sink.ts';
import { someString } from '../../read/strings.ts';
import { type Reading, type ReadOptions, type ReadState, readTranscript } from '../../read/transcript.ts';
import { callOf } from './look-back.ts';
import { NeedleSearch, needlesFor, POINTERS } from './needles.ts';
import type { Skimmer } from './skimmer.ts';

const KNOWN_PROGRAMS = [{ has: () => false }, { has: () => true }];

/**
 * Reads a file on the guess that it holds no line: rows without a needle are only checked to be whole.
 * Undefined as soon as the guess may be wrong, and then the file must be read in full.
 */
export async function readIfLineless(
  file: InputFile,
  markers: string[],
  skimmer: Skimmer,
  { neighbours, onBytes }: Pick<ReadOptions, 'onBytes'> & { neighbours: Neighbours },
): Promise<Reading | undefined> {
  const needles = needlesFor(markers);
  if (!needles) return undefined;
  const scan = new Scan(skimmer, needles, markers.map(compileMarker), neighbours);
  const { passOver, onRow, enough } = scan;
  const options = { skimmer, passOver, onRow, enough, neighbours, onBytes, keepCopies: true, withoutRuns: true };
  const reading = await readTranscript(file, scan.take, { ...options, mayHoldLine });
  // What is reported of a damaged file depends on all its rows.
  return scan.doubtful || reading.problems.length > 0 ? undefined : reading;
}

class Scan {
  doubtful = false;
  private readonly forMarker: NeedleSearch;
  /** For a marker, or the format's pointer. */
  private forEither: NeedleSearch | undefined;
  /** Whether a marker may stand in the row that was last read, and in any so far. Most outputs are spared a search. */
  private readonly marked = { row: true, file: false };
  /** Looks for a call in the rows above the one that was last read. */
  private lookBack: ((result: Result) => Call | undefined) | undefined;

  constructor(
    private readonly skimmer: Skimmer,
    private readonly needles: string[],
    private readonly markers: RegExp[],
    private readonly neighbours: Neighbours,
  ) {
    this.forMarker = new NeedleSearch(skimmer, needles);
  }

  readonly enough = ({ format, streamed, missedMarker }: ReadState): boolean => {
    this.doubtful ||= streamed || missedMarker || (format !== undefined && !FORMATS[format].scan);
    return this.doubtful;
  };

  /** Not a file's first rows, which tell whether its format is understood, nor one that may hold too long a command. */
  readonly passOver = (chunk: Buffer, start: number, { format, isFamiliar }: ReadState): Rows | undefined => {
    if (!isFamiliar) return undefined;
    return this.skimmer.wholeRows(start, this.searchOf(format).nextIn(chunk, start), MAX_COMMAND_LENGTH);
  };

  /** True where the row holds no needle. */
  readonly onRow = (chunk: Buffer, start: number, end: number, { format }: ReadState): boolean => {
    const fits = end - start <= MAX_COMMAND_LENGTH && this.skimmer.load(chunk);
    const holdsNeedle = !fits || this.searchOf(format).isIn(start, end);
    const isMarked = holdsNeedle && (!fits || this.forMarker.isIn(start, end));
    const standsAlone = format && FORMATS[format].scan?.standsAlone;
    this.marked.row = isMarked || !standsAlone;
    this.marked.file ||= isMarked;
    if (standsAlone) this.lookBack = (result) => callOf(result, chunk.subarray(0, start), FORMATS[format]);
    else if (holdsNeedle)
      this.doubtful ||= !fits || someString(parseWholeRow(chunk, start, end), (text) => this.mayLeadToLine(text));
    return !holdsNeedle;
  };

  readonly take = (entry: TimelineEntry): void => {
    if (entry.type === 'call') this.doubtful ||= entry.tool === 'shell' && entry.command.length > MAX_COMMAND_LENGTH;
    if (entry.type !== 'result' && entry.type !== 'hook') return;
    const { text, full = '', sideFile } = entry;
    const saved = sideFile && this.neighbours.sideFile(sideFile);
    // A hook's text is given some rows after its own.
    const isMarked = this.marked.row || (entry.type === 'hook' && this.marked.file);
    const outputs = isMarked ? [text, saved || full] : saved ? [saved] : [];
    // A row that was passed over may show that a failure's text is a hook's, which is read in another way.
    const hasFailed = entry.type === 'result' && entry.status !== undefined && entry.status !== 'ok';
    this.doubtful ||= isMarked && hasFailed && mayHoldLine(text, { markers: this.markers });
    if (!outputs.some((output) => this.opensRow(output))) return;
    // Most such texts are documents that the agent read.
    const call = entry.type === 'result' ? this.lookBack?.(entry) : undefined;
    if (!call || canShowLine(call)) this.doubtful ||= outputs.some((output) => this.holdsLine(output));
  };

  /** Until the format is known, any pointer counts. */
  private searchOf(format: ReadState['format']): NeedleSearch {
    if (!format) return new NeedleSearch(this.skimmer, this.needles.concat(POINTERS));
    this.forEither ??= new NeedleSearch(this.skimmer, this.needles.concat(FORMATS[format].scan?.pointer ?? []));
    return this.forEither;
  }

  /** A string can itself be JSON, whose escapes an adapter will undo. */
  private mayLeadToLine(text: string): boolean {
    if (text.includes('\\u00') || POINTERS.some((pointer) => text.includes(pointer))) return true;
    return mayHoldLine(text, { markers: this.markers });
  }

  private opensRow(text: string): boolean {
    const { markers } = this;
    if (!mayHoldLine(text, { markers })) return false;
    const rows = markers.length > 0 ? rowsOf(text) : rowsWith(printable(text), EACH_MARKER);
    return rows.some(
      (row) =>
        markerIn(row, markers) ??
        markerIn(withoutRowNumbers(row), markers) ??
        MARKER_AFTER_SENTENCE.exec(row) ??
        MARKER_FIELD.test(withoutRowNumbers(row).trimStart()),
    );
  }

  /** Whether it holds one whatever the command that printed it. */
  private holdsLine(text: string): boolean {
    const { markers } = this;
    const onLimit = () => (this.doubtful = true);
    return [...new Set([text, withoutRowNumbers(text)])].some((each) =>
      KNOWN_PROGRAMS.some((programs) => findLines(each, { markers, programs, onLimit }).length > 0),
    );
  }
}

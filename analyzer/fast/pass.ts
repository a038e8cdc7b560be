import { parseWholeRow } from '../input/records.ts';
import { readSideFile } from '../input/side-files.ts';
import type { Step } from '../judge/step.ts';
import { mayHoldLine } from '../lines/find.ts';
import { holdsMarker } from '../lines/marked-record.ts';
import { OPENING_RECORDS, type ReadState } from '../read.ts';
import { SHORTCUTS, type Shortcuts } from './shortcuts.ts';
import { MAX_CHUNK, MAX_ROW, type Skimmer } from './skimmer.ts';

const NO_RECORDS: unknown[] = [];
const BACKSLASH = 92;
const POINTERS = Object.values(SHORTCUTS).flatMap(({ pointer }) => pointer ?? []);

/** A string can itself be JSON, whose escapes an adapter will undo. */
const mayLeadToLine = (text: string) => mayHoldLine(text) || text.includes('\\u00');

/**
 * One reading of a file that parses only what a verdict can depend on. Until a chunk may hold a line, rows are only
 * checked to be whole. From then on each is parsed, but without the values that its adapter does not read.
 */
export class Pass {
  /** Rows were passed over, so the result stands only if the file turns out to hold no line. */
  skipped = false;
  readonly awaited = new Set<Step>();
  /** The next places in the loaded chunk that need a whole parse. They are looked for again once they are passed. */
  private marker = -1;
  private pointer = -1;

  constructor(
    private readonly skim: Skimmer,
    private readonly path: string,
    public matters: boolean,
  ) {}

  readonly enough = ({ streamed }: ReadState): boolean => {
    this.matters ||= streamed;
    return this.skipped && this.matters;
  };

  readonly parse = (bytes: Buffer, start: number, end: number, { format, records }: ReadState): unknown => {
    const shortcuts = format && SHORTCUTS[format];
    if (end - start > MAX_ROW || bytes.length > MAX_CHUNK || (format && !shortcuts)) {
      this.matters = true;
      return parseWholeRow(bytes, start, end);
    }
    const { skim } = this;
    if (skim.load(bytes)) [this.marker, this.pointer] = [-1, -1];
    if (this.marker < start) {
      this.marker = skim.findMarker(start);
      // Looking ahead saves passing over rows that would have to be read again.
      this.matters ||= this.marker < bytes.length && bytes[this.marker] !== BACKSLASH;
    }
    if (shortcuts && this.pointer < start)
      this.pointer = shortcuts.pointer ? skim.find(shortcuts.pointer, start, bytes.length) : bytes.length;
    // Before the format is known, any pointer may be the one.
    const points = shortcuts ? this.pointer < end : POINTERS.some((text) => skim.find(text, start, end) < end);
    if (points || this.marker < end) {
      const value = parseWholeRow(bytes, start, end);
      this.matters ||=
        value === undefined || holdsMarker(value, mayLeadToLine) || (points && this.pointsToLine(value, shortcuts));
      return value;
    }
    if (!this.matters && shortcuts && records >= OPENING_RECORDS && skim.isObject(start, end)) {
      this.skipped = true;
      return NO_RECORDS;
    }
    const row = shortcuts && this.shortened(start, end, shortcuts);
    if (!row) return parseWholeRow(bytes, start, end);
    // The opening rows name the session, whatever their kind.
    return records >= OPENING_RECORDS && shortcuts.dull?.rows.test(row) ? shortcuts.dull.record : JSON.parse(row);
  };

  private pointsToLine(value: unknown, { sideFile }: Partial<Shortcuts> = {}): boolean {
    if (!sideFile) return true;
    const holdsLine = ([, path = '']: RegExpMatchArray) => mayHoldLine(readSideFile(this.path, path.trim()) ?? '');
    return holdsMarker(value, (text) => {
      const named = [...text.matchAll(sideFile)];
      return named.length > 1 || named.some(holdsLine);
    });
  }

  private shortened(start: number, end: number, { shape, brief }: Shortcuts): string | undefined {
    const { skim } = this;
    if (brief && this.awaited.size === 0) {
      const row = skim.project(start, end, brief.shape);
      if (!row || !brief.lacks(row, (text) => skim.find(text, start, end) < end)) return row;
    }
    return skim.project(start, end, shape);
  }
}

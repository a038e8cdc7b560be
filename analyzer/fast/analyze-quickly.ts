import { analyzeFile, type FileResult } from '../analyze-file.ts';
import type { InputFile } from '../input/discover.ts';
import { parseWholeRow } from '../input/records.ts';
import { mayHoldLine } from '../lines/find.ts';
import { holdsMarker } from '../lines/marked-record.ts';
import { OPENING_RECORDS, type ReadOptions, type ReadState } from '../read.ts';
import type { Settings } from '../settings.ts';
import { SHORTCUTS } from './shortcuts.ts';
import { MAX_ROW, Skimmer } from './skimmer.ts';

const NO_RECORDS: unknown[] = [];
let skimmer: Skimmer | undefined;

/** A string can itself be JSON, whose escapes an adapter will undo. */
const mayLeadToLine = (text: string) => mayHoldLine(text) || text.includes('\\u00');

/**
 * Parses only what a verdict can depend on. Until a row may hold a line, rows are only checked to be whole.
 * From then on each is parsed, but without the values that its adapter does not read.
 */
class Pass {
  /** Rows were passed over, so the result stands only if the file turns out to hold no line. */
  skipped = false;

  constructor(
    private readonly skim: Skimmer,
    public matters: boolean,
  ) {}

  readonly enough = ({ streamed }: ReadState): boolean => {
    this.matters ||= streamed;
    return this.skipped && this.matters;
  };

  readonly parse = (bytes: Buffer, start: number, end: number, { format, records }: ReadState): unknown => {
    const { skim } = this;
    const shortcuts = format && SHORTCUTS[format];
    if (end - start > MAX_ROW || (format && !shortcuts)) {
      this.matters = true;
      return parseWholeRow(bytes, start, end);
    }
    skim.load(bytes, start, end);
    // Before the format is known, any pointer may be the one.
    const pointers = shortcuts ? [shortcuts.pointer] : Object.values(SHORTCUTS).map(({ pointer }) => pointer);
    const points = pointers.some((pointer) => pointer && skim.holds(pointer));
    if (points || skim.mayHoldMarker()) {
      const value = parseWholeRow(bytes, start, end);
      this.matters ||= points || value === undefined || holdsMarker(value, mayLeadToLine);
      return value;
    }
    if (!this.matters && shortcuts && records >= OPENING_RECORDS && skim.isObject()) {
      this.skipped = true;
      return NO_RECORDS;
    }
    const slim =
      shortcuts && !(shortcuts.needs && skim.holds(shortcuts.needs)) ? skim.without(shortcuts.unread) : undefined;
    return slim === undefined ? parseWholeRow(bytes, start, end) : JSON.parse(slim);
  };
}

/** The same result as `analyzeFile`, sooner. Further markers and hints can be any text, so they are read plainly. */
export async function analyzeQuickly(
  file: InputFile,
  settings: Settings,
  onBytes?: ReadOptions['onBytes'],
): Promise<FileResult> {
  const plain = settings.plain || settings.hints || settings.markers.length > 0;
  if (!plain) skimmer ??= Skimmer.create();
  if (plain || !skimmer) return analyzeFile(file, settings, { onBytes });
  const first = new Pass(skimmer, false);
  const result = await analyzeFile(file, settings, { parse: first.parse, enough: first.enough, onBytes });
  if (!first.skipped || (!first.matters && result.problems.length === 0)) return result;
  return analyzeFile(file, settings, { parse: new Pass(skimmer, true).parse, onBytes });
}

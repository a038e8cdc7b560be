import { StringDecoder } from 'node:string_decoder';
import { jsonParser, type Token } from 'stream-json/core/parser.js';
import { Assembler } from './assembler.ts';
import { LIMITS } from './limits.ts';
import type { RecordSink } from './sink.ts';

const INVALID = 'it is not valid JSON';
const SLICE = 1 << 16;
const newTokenizer = () =>
  jsonParser({
    jsonStreaming: true,
    maxDepth: LIMITS.nesting,
    maxPackedLength: LIMITS.stringEnds,
    packStrings: false,
    streamKeys: false,
    streamNumbers: false,
  });

/** Reads JSON of any size and layout through stream-json. After damage it resumes at the next record that opens a row. */
export class DocumentReader {
  private readonly decoder = new StringDecoder('utf8');
  private tokenize = newTokenizer();
  private assembler: Assembler;
  private atRowStart = true;
  /** The start of a row that so far is only indent. */
  private pending = '';
  /** The indent of the last record's first row, and whether its brace stands alone with its other rows deeper. */
  private recordIndent = 0;
  private isPretty = false;
  private isIndented = false;
  /** That of the document around a list of records, whose other keys may follow the list. */
  private outerIndent = 0;
  private skipping = false;

  constructor(
    private readonly sink: RecordSink,
    firstRow: number,
  ) {
    this.assembler = new Assembler(sink);
    this.assembler.row = firstRow;
  }

  write(bytes: Buffer): void {
    for (let at = 0; at < bytes.length && !this.sink.done; at += SLICE) {
      const text = this.pending + this.decoder.write(bytes.subarray(at, at + SLICE));
      this.pending = '';
      for (let start = 0; start < text.length; ) {
        const end = text.indexOf('\n', start) + 1 || text.length;
        this.piece(text.slice(start, end));
        start = end;
      }
    }
  }

  end(): void {
    if (!this.skipping && this.assembler.unfinished) {
      this.sink.damage(this.assembler.row, 'The JSON breaks off here. The records before this point were read.');
    }
  }

  private piece(text: string): void {
    if (this.atRowStart && /^[ \t]{1,200}$/.test(text)) {
      this.pending = text;
      return;
    }
    if (this.atRowStart) this.startRow(text);
    if (!this.skipping) this.feed(this.atRowStart ? text.replace(/^\ufeff/, '') : text);
    this.atRowStart = text.endsWith('\n');
    if (this.atRowStart) this.assembler.row++;
  }

  private startRow(text: string): void {
    const indent = text.search(/[^ \t\ufeff]/);
    const opens = text[indent] === '{';
    const { inRecord, inList } = this.assembler;
    if (inRecord && !inList) this.recordIndent = this.outerIndent;
    const opensAlone = opens && text.trim() === '{';
    if (!this.skipping && !inRecord) {
      if (opens) [this.recordIndent, this.isPretty, this.isIndented] = [indent, opensAlone, false];
      if (opens && !inList) this.outerIndent = indent;
    } else if (opens && indent === this.recordIndent) {
      // In pretty-printed JSON only a record starts here, so the one before it is torn.
      if (!this.skipping && this.isPretty && this.isIndented && opensAlone) this.restart(INVALID);
      this.skipping = false;
    } else if (indent > this.recordIndent) this.isIndented = true;
    else if (!this.skipping && text.trim()) this.isPretty = false;
  }

  private feed(text: string): void {
    for (const token of this.tokensOf(text)) {
      this.assembler.take(token);
      if (!this.assembler.overLimit) continue;
      this.restart(`it is over the limit of ${LIMITS.recordCharacters >>> 20} MB`);
      return;
    }
  }

  private tokensOf(text: string): Token[] {
    try {
      const tokens: unknown = this.tokenize(text);
      return typeof tokens === 'object' ? (tokens as { values: Token[] }).values : [];
    } catch (error) {
      if (!(error instanceof RangeError)) this.restart(INVALID);
      else
        this.restart(
          error.message.includes('maxDepth') ? `it nests deeper than ${LIMITS.nesting} levels` : error.message,
        );
      return [];
    }
  }

  private restart(cause: string): void {
    const { row, opening } = this.assembler;
    this.sink.damage(row, `A record is skipped, because ${cause}. The rest is read.`);
    this.tokenize = newTokenizer();
    this.assembler = new Assembler(this.sink);
    this.assembler.row = row;
    this.feed(opening);
    this.skipping = true;
  }
}

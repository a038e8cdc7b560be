import type { Token } from 'stream-json/core/parser.js';
import { isObject, type JsonObject } from '../../lib/files/json.ts';
import { detached } from '../../lib/text/detached.ts';
import { LIMITS } from './limits.ts';
import { isRecordList, type RecordSink, type StringRows } from './sink.ts';

interface Frame {
  value: JsonObject | unknown[];
  key: string;
  /** Its items are records, handed over one by one and never kept. */
  isList: boolean;
}

/** Keeps both ends of a very long string, and from its middle the rows that may hold a line. */
class LongString {
  private head = '';
  private middle = '';
  private tail = '';

  constructor(private readonly mayHoldLine: RecordSink['mayHoldLine']) {}

  add(chunk: string): void {
    if (this.head.length < LIMITS.stringEnds) this.head += chunk;
    else this.tail += chunk;
    if (this.tail.length < 2 * LIMITS.stringEnds) return;
    const rowStart = this.tail.lastIndexOf('\n', this.tail.length - LIMITS.stringEnds);
    const cut = rowStart > LIMITS.stringEnds / 2 ? rowStart : this.tail.length - LIMITS.stringEnds;
    const dropped = this.tail.slice(0, cut);
    if (this.middle.length < LIMITS.stringEnds && this.mayHoldLine(dropped)) {
      const kept = dropped.split('\n').filter((row) => row.length <= LIMITS.lineLength && this.mayHoldLine(row));
      this.middle += detached(`\n${kept.join('\n')}\n`);
    }
    this.tail = this.tail.slice(cut);
  }

  get text(): string {
    return this.head + this.middle + this.tail;
  }
}

/** Builds records from JSON tokens, holding one record at a time however large the document is. */
export class Assembler {
  /** The row that the tokens come from. */
  row = 1;
  private frames: Frame[] = [];
  private string: LongString;
  private strings: StringRows = [];
  private start = 1;
  private size = 0;

  constructor(private readonly sink: RecordSink) {
    this.string = new LongString(sink.mayHoldLine);
  }

  /** The JSON text that leads to where the next record would start. */
  get opening(): string {
    if (this.frames[0]?.isList) return '[';
    return this.frames[1]?.isList ? `{"${this.frames[0]?.key}":[` : '';
  }

  get overLimit(): boolean {
    return this.size > LIMITS.recordCharacters;
  }

  get unfinished(): boolean {
    return this.frames.length > 0;
  }

  /** Whether the tokens are those of a list of records. */
  get inList(): boolean {
    return this.frames[0]?.isList || this.frames[1]?.isList || false;
  }

  get inRecord(): boolean {
    return this.unfinished && !this.frames.at(-1)?.isList;
  }

  take(token: Token): void {
    const frame = this.frames.at(-1);
    switch (token.name) {
      case 'startObject':
        if (!frame || frame.isList) [this.start, this.size, this.strings] = [this.row, 0, []];
        this.frames.push({ value: Object.create(null), key: '', isList: false });
        break;
      case 'startArray': {
        const document = this.frames.length === 1 && isObject(frame?.value) ? frame.value : undefined;
        const holdsRecords = document !== undefined && isRecordList(document, frame?.key ?? '');
        if (holdsRecords) {
          this.sink.record({ ...document, [frame?.key ?? '']: [] }, this.start);
          if (frame) frame.value = Object.create(null);
        }
        this.frames.push({ value: [], key: '', isList: !frame || holdsRecords });
        break;
      }
      case 'endObject':
      case 'endArray':
        this.frames.pop();
        if (!frame?.isList) this.add(frame?.value);
        break;
      case 'keyValue':
        if (frame) frame.key = token.value;
        break;
      case 'stringChunk':
        this.string.add(token.value);
        break;
      case 'endString': {
        const { text } = this.string;
        this.string = new LongString(this.sink.mayHoldLine);
        this.size += text.length;
        if (this.row > this.start) this.strings.push([text, this.row]);
        this.add(text);
        break;
      }
      case 'numberValue':
        this.add(Number(token.value));
        break;
      case 'nullValue':
      case 'trueValue':
      case 'falseValue':
        this.add(token.value);
    }
  }

  private add(value: unknown): void {
    const parent = this.frames.at(-1);
    // Even an empty value costs memory.
    this.size += 64;
    if (!parent || parent.isList) {
      if (isObject(value) && Object.keys(value).length > 0) this.sink.record(value, this.start, this.strings);
      [this.size, this.strings] = [0, []];
    } else if (Array.isArray(parent.value)) parent.value.push(value);
    else parent.value[parent.key] = value;
  }
}

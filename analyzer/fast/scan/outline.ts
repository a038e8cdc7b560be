import type { JsonObject } from '../../../lib/files/json.ts';
import { View } from '../../../vendors/view.ts';
import type { Kernel } from './kernel.ts';
import {
  COUNT,
  DECODED,
  DECODED_END,
  KIND_BITS,
  KNOWN_TEXT,
  LIST,
  LITERAL,
  NAMES,
  NEW_TEXT,
  OBJECT,
  OUTLINE,
  SLOT_BITS,
} from './layout.ts';

const LITERALS = [undefined, false, true, null];

/** Gives the values of the row that the kernel last outlined. An entry is named by its place in the kernel's memory. */
export class Outline {
  /** The view of the row itself. */
  readonly row: View = new RowView(this, OUTLINE);
  private readonly numbers: DataView;
  private readonly remembered: string[] = new Array(1 << SLOT_BITS).fill('');
  private readonly names = new Map<string, number>();
  private namesEnd = NAMES;

  constructor(
    private readonly kernel: Kernel,
    private readonly bytes: Buffer,
  ) {
    this.numbers = new DataView(bytes.buffer);
  }

  field(object: number, name: string): unknown {
    return this.valueOf(this.kernel.field(object, this.names.get(name) ?? this.learn(name)));
  }

  parsed(entry: number): unknown {
    return JSON.parse(this.bytes.toString('utf8', this.kernel.startOf(entry), this.kernel.endOf(entry)));
  }

  mayHold(entry: number, word: string): boolean {
    const raw = this.bytes.subarray(this.kernel.startOf(entry), this.kernel.endOf(entry));
    return raw.includes(word);
  }

  /** Names come from the readers' code, and never from a transcript, so they are few and short. */
  private learn(name: string): number {
    const place = this.namesEnd;
    this.bytes[place] = this.bytes.write(name, place + 1);
    this.namesEnd += 1 + Buffer.byteLength(name);
    this.names.set(name, place);
    return place;
  }

  private valueOf(code: number): unknown {
    const rest = code >> KIND_BITS;
    switch (code - (rest << KIND_BITS)) {
      case LITERAL:
        return LITERALS[rest];
      case KNOWN_TEXT:
        return this.remembered[rest];
      case NEW_TEXT: {
        const text = this.bytes.toString('utf16le', DECODED, this.numbers.getInt32(DECODED_END, true));
        if (rest !== 0) this.remembered[rest] = text;
        return text;
      }
      case OBJECT:
        return new RowView(this, rest);
      case COUNT:
        return rest;
      case LIST:
        return this.itemsOf(rest);
      default:
        return this.parsed(rest);
    }
  }

  private itemsOf(list: number): unknown[] {
    const { kernel } = this;
    const items: unknown[] = [];
    for (let entry = kernel.lastIn(list); entry !== 0; entry = kernel.previous(entry))
      items.push(this.valueOf(kernel.value(entry)));
    return items.length > 1 ? items.reverse() : items;
  }
}

class RowView extends View {
  constructor(
    private readonly outline: Outline,
    private readonly entry: number,
  ) {
    super();
  }

  get(name: string): unknown {
    return this.outline.field(this.entry, name);
  }

  override mayHold(word: string): boolean {
    return this.outline.mayHold(this.entry, word);
  }

  whole(): JsonObject {
    return this.outline.parsed(this.entry) as JsonObject;
  }
}

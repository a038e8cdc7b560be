import { readFileSync } from 'node:fs';
import { packageFile } from '../../files/package-file.ts';
import { MAX_COMMAND_LENGTH } from '../../shell/parse.ts';

interface Kernel {
  memory: WebAssembly.Memory;
  mayHoldMarker(start: number, end: number): number;
  holds(start: number, end: number, needle: number): number;
  slim(start: number, end: number, keys: number): number;
}

/** A longer row could hold a command past its limit, which must be reported, so it is always parsed whole. */
export const MAX_ROW = MAX_COMMAND_LENGTH;
const ROW = 1 << 14;
const INDEX_BYTES = 128;

/** Looks at one row's bytes without decoding them, through the SIMD kernel in wasm/skim.ts. */
export class Skimmer {
  private readonly bytes: Buffer;
  private readonly addresses = new Map<string | string[], number>();
  private free = 1024;
  private end = ROW;

  private constructor(private readonly kernel: Kernel) {
    kernel.memory.grow(Math.ceil((ROW + MAX_ROW + 512) / 65_536));
    this.bytes = Buffer.from(kernel.memory.buffer);
  }

  /** Undefined where Node runs without WebAssembly or the processor has no SIMD. */
  static create(): Skimmer | undefined {
    const code = readFileSync(packageFile('dist/skim.wasm'));
    if (typeof WebAssembly === 'undefined' || !WebAssembly.validate(code)) return undefined;
    return new Skimmer(new WebAssembly.Instance(new WebAssembly.Module(code)).exports as unknown as Kernel);
  }

  load(bytes: Buffer, start: number, end: number): void {
    this.end = ROW + bytes.copy(this.bytes, ROW, start, end);
    this.bytes[this.end] = 0;
  }

  mayHoldMarker(): boolean {
    return this.kernel.mayHoldMarker(ROW, this.end) !== 0;
  }

  holds(text: string): boolean {
    return this.kernel.holds(ROW, this.end, this.addressOf(text) + INDEX_BYTES + 1) !== 0;
  }

  /** Whether the row is certainly one JSON object. False may also mean that it nests too deeply to tell. */
  isObject(): boolean {
    return this.kernel.slim(ROW, this.end, 0) !== 0;
  }

  /** The row without the values of `keys`, or undefined where `isObject` is false. It uses the row up. */
  without(keys: string[]): string | undefined {
    const end = this.kernel.slim(ROW, this.end, this.addressOf(keys));
    return end === 0 ? undefined : this.bytes.toString('utf8', ROW, end);
  }

  /** Writes ASCII texts to the kernel's memory once, in the layout that it describes. */
  private addressOf(texts: string | string[]): number {
    const known = this.addresses.get(texts);
    if (known !== undefined) return known;
    const address = this.free;
    this.free += INDEX_BYTES;
    for (const text of [texts].flat()) {
      const word = address + 4 * (text.charCodeAt(0) & 31);
      this.bytes.writeInt32LE(this.bytes.readInt32LE(word) | (1 << text.length), word);
      this.free += this.bytes.write(String.fromCharCode(text.length) + text, this.free, 'latin1');
    }
    this.free++;
    this.addresses.set(texts, address);
    return address;
  }
}

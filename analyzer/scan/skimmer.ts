import { readFileSync } from 'node:fs';
import { packageFile } from '../../files/package-file.ts';
import { MAX_COMMAND_LENGTH } from '../../shell/parse.ts';

interface Kernel {
  memory: WebAssembly.Memory;
  findMarker(start: number, end: number): number;
  find(start: number, end: number, needle: number, length: number): number;
  isObject(start: number, end: number): number;
  project(start: number, end: number, shape: number, target: number): number;
}

/** What to keep of a JSON value. `presence` keeps its key with the value 0, and `without` reaches to any depth. */
export type Shape = 'all' | 'presence' | { only: Record<string, Shape> } | { without: string[] };

/** A longer row could hold a command past its limit, which must be reported, so it is always parsed whole. */
export const MAX_ROW = MAX_COMMAND_LENGTH;
export const MAX_CHUNK = 1 << 23;
const CHUNK = 1 << 15;
const PROJECTION = CHUNK + MAX_CHUNK + 128;
const ENTRY_BYTES = 32;

/** Looks at a chunk's bytes without decoding them, through the SIMD kernel in wasm/skim.ts. Places count from its start. */
export class Skimmer {
  private readonly bytes: Buffer;
  private readonly addresses = new Map<string | Shape, number>();
  private free = 1024;
  private chunk: Buffer | undefined;
  private end = CHUNK;

  private constructor(private readonly kernel: Kernel) {
    kernel.memory.grow(Math.ceil((PROJECTION + MAX_ROW + 128) / 65_536));
    this.bytes = Buffer.from(kernel.memory.buffer);
  }

  /** Undefined where Node runs without WebAssembly or the processor has no SIMD. */
  static create(): Skimmer | undefined {
    const code = readFileSync(packageFile('dist/skim.wasm'));
    if (typeof WebAssembly === 'undefined' || !WebAssembly.validate(code)) return undefined;
    return new Skimmer(new WebAssembly.Instance(new WebAssembly.Module(code)).exports as unknown as Kernel);
  }

  /** False when the chunk is the one that is loaded already. */
  load(chunk: Buffer): boolean {
    if (chunk === this.chunk) return false;
    this.chunk = chunk;
    this.end = CHUNK + chunk.copy(this.bytes, CHUNK);
    this.bytes.fill(0, this.end, this.end + 64);
    return true;
  }

  /** Where the next marker may be, or the chunk's length. */
  findMarker(from: number): number {
    return this.kernel.findMarker(CHUNK + from, this.end) - CHUNK;
  }

  /** Where an ASCII text next stands, or `to`. */
  find(text: string, from: number, to: number): number {
    const address = this.addresses.get(text) ?? this.reserve(text, text.length, (at) => this.bytes.write(text, at));
    return this.kernel.find(CHUNK + from, CHUNK + to, address, text.length) - CHUNK;
  }

  /** Whether a row is certainly one JSON object. False may also mean that it nests too deeply to tell. */
  isObject(start: number, end: number): boolean {
    return this.kernel.isObject(CHUNK + start, CHUNK + end) !== 0;
  }

  /** What `shape` keeps of a row, as JSON, or undefined where `isObject` is false. */
  project(start: number, end: number, shape: Shape): string | undefined {
    const written = this.kernel.project(CHUNK + start, CHUNK + end, this.addressOf(shape), PROJECTION);
    return written === 0 ? undefined : this.bytes.toString(undefined, PROJECTION, written);
  }

  /** Writes a shape to the kernel's memory once, in the layout that it describes. */
  private addressOf(shape: Shape): number {
    if (typeof shape === 'string') return shape === 'all' ? 1 : 2;
    const known = this.addresses.get(shape);
    if (known !== undefined) return known;
    const entries: [key: string, shape: number][] =
      'only' in shape
        ? Object.entries(shape.only).map(([key, inner]) => [key, this.addressOf(inner)])
        : shape.without.map((key) => [key, 0]);
    return this.reserve(shape, (entries.length + 1) * ENTRY_BYTES, (address) => {
      entries.push(['', 'only' in shape ? 0 : address]);
      for (const [index, [key, inner]] of entries.entries()) {
        this.bytes.write(String.fromCharCode(key.length) + key, address + index * ENTRY_BYTES);
        this.bytes.writeUInt32LE(inner, address + (index + 1) * ENTRY_BYTES - 4);
      }
    });
  }

  private reserve(owner: string | Shape, size: number, fill: (address: number) => void): number {
    const address = this.free;
    this.free += size;
    this.addresses.set(owner, address);
    fill(address);
    return address;
  }
}

import { readFileSync } from 'node:fs';
import { parseJson } from '../../files/json.ts';
import { packageFile } from '../../files/package-file.ts';
import { parseWholeRow, type RowParser } from '../input/records.ts';

interface Kernel {
  memory: WebAssembly.Memory;
  find(start: number, end: number, needle: number, length: number): number;
  isObject(start: number, end: number): number;
  toAscii(start: number, end: number, target: number): number;
}

const MAX_NEEDLE = 16;
const MAX_CHUNK = 1 << 21;
/** The kernel reads and writes up to this far past any end. */
const SLACK = 64;
// Where things lie in the kernel's memory.
const NEEDLE = 1024;
const CHUNK = NEEDLE + SLACK;
const COPY = CHUNK + MAX_CHUNK + SLACK;

let ofThread: Skimmer | null | undefined;

/** Looks at a chunk's bytes without decoding them, through the SIMD kernel in wasm/skim.ts. Places count from its start. */
export class Skimmer {
  private readonly bytes: Buffer;
  private chunk: Buffer | undefined;
  private needle = '';

  private constructor(private readonly kernel: Kernel) {
    kernel.memory.grow(Math.ceil((COPY + 3 * MAX_CHUNK + SLACK) / 65_536));
    this.bytes = Buffer.from(kernel.memory.buffer);
  }

  /** Undefined where Node runs without WebAssembly or the processor has no SIMD. */
  static get(): Skimmer | undefined {
    if (ofThread === undefined) {
      const code = readFileSync(packageFile('dist/skim.wasm'));
      const runs = typeof WebAssembly !== 'undefined' && WebAssembly.validate(code);
      ofThread = runs
        ? new Skimmer(new WebAssembly.Instance(new WebAssembly.Module(code)).exports as unknown as Kernel)
        : null;
    }
    return ofThread ?? undefined;
  }

  /** Makes `chunk` the one that the other methods look at. False when it is too large. */
  load(chunk: Buffer): boolean {
    if (chunk === this.chunk) return true;
    if (chunk.length > MAX_CHUNK) return false;
    this.chunk = chunk;
    const end = CHUNK + chunk.copy(this.bytes, CHUNK);
    this.bytes.fill(0, end, end + SLACK);
    return true;
  }

  /** The next place at which an ASCII text may stand, in either case, or `to`. */
  find(needle: string, from: number, to: number): number {
    const length = Math.min(needle.length, MAX_NEEDLE);
    if (needle !== this.needle) this.bytes.write(needle, NEEDLE, length, 'latin1');
    this.needle = needle;
    return this.kernel.find(CHUNK + from, CHUNK + to, NEEDLE, length) - CHUNK;
  }

  /** Whether a row is certainly one JSON object. False may also mean that it nests too deeply to tell. */
  isObject(start: number, end: number): boolean {
    return this.kernel.isObject(CHUNK + start, CHUNK + end) !== 0;
  }

  /** As `parseWholeRow`. V8 decodes and parses ASCII much sooner than UTF-8, so the row is put into that first. */
  readonly parse: RowParser = (chunk, start, end) => {
    const copied = this.load(chunk) ? this.kernel.toAscii(CHUNK + start, CHUNK + end, COPY) : 0;
    return copied === 0 ? parseWholeRow(chunk, start, end) : parseJson(this.bytes.toString('latin1', COPY, copied));
  };
}

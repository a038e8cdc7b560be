import type { View } from '../../vendors/view.ts';
import { readInto } from '../input/bytes.ts';
import type { Rows } from '../input/sink.ts';
import { type Kernel, loadKernel } from './kernel.ts';
import { CHUNK_BYTES, COPY, MAX_CHUNK, READ, STEM_TABLES, WHOLE_ROWS } from './layout.ts';
import { Outline } from './outline.ts';

let ofThread: Skimmer | null | undefined;

/** Looks at a chunk's bytes without decoding them, through the SIMD kernel in wasm/. Places count from its start. */
export class Skimmer {
  private readonly bytes: Buffer;
  private readonly outline: Outline;
  private chunk: Buffer | undefined;
  /** Where that chunk lies. */
  private base = COPY;
  private needles: Buffer | undefined;

  private constructor(private readonly kernel: Kernel) {
    this.bytes = Buffer.from(kernel.memory.buffer);
    this.outline = new Outline(kernel, this.bytes);
    readInto(this.bytes.subarray(READ, READ + CHUNK_BYTES));
  }

  /** Undefined where the kernel cannot run. */
  static get(): Skimmer | undefined {
    if (ofThread === undefined) {
      const kernel = loadKernel();
      ofThread = kernel ? new Skimmer(kernel) : null;
    }
    return ofThread ?? undefined;
  }

  /** Makes `chunk` the one that the other methods look at. False when it is too large. */
  load(chunk: Buffer): boolean {
    if (chunk === this.chunk) return true;
    if (chunk.length > MAX_CHUNK) return false;
    this.chunk = chunk;
    this.base = chunk.buffer === this.bytes.buffer ? chunk.byteOffset : COPY;
    if (this.base === COPY) this.bytes[COPY + chunk.copy(this.bytes, COPY)] = 0;
    return true;
  }

  /** The next place in the chunk at which one of the needles may stand, or else its end. They come from `packed`. */
  find(needles: Buffer, from: number): number {
    if (needles !== this.needles) needles.copy(this.bytes, STEM_TABLES);
    this.needles = needles;
    return this.kernel.find(this.base + from, this.base + (this.chunk?.length ?? 0)) - this.base;
  }

  /** The rows from `start` on that are each one JSON object of at most `longest` bytes, and end before `limit`. */
  wholeRows(start: number, limit: number, longest: number): Rows {
    const end = this.kernel.afterWholeRows(this.base + start, this.base + limit, longest) - this.base;
    return { end, count: this.bytes.readInt32LE(WHOLE_ROWS) };
  }

  /** Undefined where the row is no JSON object, or is one that only a full parser can read. */
  view(start: number, end: number): View | undefined {
    return this.kernel.outline(this.base + start, this.base + end) ? this.outline.row : undefined;
  }
}

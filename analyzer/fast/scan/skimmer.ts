import type { View } from '../../../vendors/view.ts';
import { readInto } from '../../read/bytes.ts';
import type { Rows } from '../../read/sink.ts';
import { type Kernel, loadKernel } from './kernel.ts';
import { CHUNK_BYTES, COPY, MAX_CHUNK, READ, STEM_TABLES, WHOLE_ROWS } from './layout.ts';
import { Outline } from './outline.ts';

let ofThread: Skimmer | null | undefined;

/** Looks at a chunk's bytes without decoding them, through the SIMD kernel in wasm/. Places count from its start. */
export class Skimmer {
  readonly row: View;
  private readonly bytes: Buffer;
  private chunk: Buffer | undefined;
  /** Where that chunk lies. */
  private base = COPY;
  private needles: Buffer | undefined;

  private constructor(private readonly kernel: Kernel) {
    this.bytes = Buffer.from(kernel.memory.buffer);
    this.row = new Outline(kernel, this.bytes).row;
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

  /** The next place at which one of the needles may stand, or else `end`. They come from `packed`. */
  find(needles: Buffer, from: number, end: number): number {
    if (needles !== this.needles) needles.copy(this.bytes, STEM_TABLES);
    this.needles = needles;
    return this.kernel.find(this.base + from, this.base + end) - this.base;
  }

  /** The rows from `start` on that are each one JSON object of at most `longest` bytes, and end before `limit`. */
  wholeRows(start: number, limit: number, longest: number): Rows {
    const end = this.kernel.afterWholeRows(this.base + start, this.base + limit, longest) - this.base;
    return { end, count: this.bytes.readInt32LE(WHOLE_ROWS) };
  }

  /**
   * Makes `row` the view of the row at `start`, and gives the place of its newline. It gives -1 where the row is no
   * JSON object, is one that only a full parser can read, or goes on past the chunk.
   */
  viewRow(start: number): number {
    const end = this.kernel.outline(this.base + start) - this.base;
    return end > 0 && end < (this.chunk?.length ?? 0) ? end : -1;
  }
}

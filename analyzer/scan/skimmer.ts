import type { View } from '../../vendors/view.ts';
import { type Kernel, loadKernel } from './kernel.ts';
import { CHUNK, MAX_CHUNK, MAX_NEEDLE, NEEDLE, SLACK } from './layout.ts';
import { Outline } from './outline.ts';

let ofThread: Skimmer | null | undefined;

/** Looks at a chunk's bytes without decoding them, through the SIMD kernel in wasm/. Places count from its start. */
export class Skimmer {
  private readonly bytes: Buffer;
  private readonly outline: Outline;
  private chunk: Buffer | undefined;
  private needle = '';

  private constructor(private readonly kernel: Kernel) {
    this.bytes = Buffer.from(kernel.memory.buffer);
    this.outline = new Outline(kernel, this.bytes);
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

  /** Undefined where the row is no JSON object, or is one that only a full parser can read. */
  view(start: number, end: number): View | undefined {
    return this.kernel.outline(CHUNK + start, CHUNK + end) ? this.outline.row : undefined;
  }
}

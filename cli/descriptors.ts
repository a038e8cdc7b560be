// Standard input and output without Node's streams, which are slow to set up.
import { readSync, writeSync } from 'node:fs';

/** A host may hand over a pipe that does not block, which answers EAGAIN while it has nothing. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return 0;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function readInput(): Buffer {
  const chunks: Buffer[] = [];
  for (let size = 1; size > 0; ) {
    const chunk = Buffer.allocUnsafe(64 * 1024);
    size = patiently(() => readSync(0, chunk));
    chunks.push(chunk.subarray(0, size));
  }
  return Buffer.concat(chunks);
}

export const sinkFor = (descriptor: number) => ({
  write(chunk: string | Uint8Array): boolean {
    let rest = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    for (let size = 1; size > 0 && rest.length > 0; rest = rest.subarray(size))
      size = patiently(() => writeSync(descriptor, rest));
    return rest.length === 0;
  },
});

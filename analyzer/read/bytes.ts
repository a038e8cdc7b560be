import { closeSync, createReadStream, fstatSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { encodingOf } from '../../lib/files/encoding.ts';
import { causeOf, UserError } from '../../lib/text/user-error.ts';
import { LIMITS } from './limits.ts';

/** A chunk is valid only until the next one is asked for, because its memory is used again. */
export type Chunks = AsyncIterable<Buffer>;

const CHUNK_BYTES = 1 << 20;
const NEWLINE = 10;
const MAX_SKIPPABLE_FRAMES = 100;
const spare: Buffer[] = [];

/** Has later chunks read into this memory, whenever no other file is using it. */
export const readInto = (buffer: Buffer): void => void spare.push(buffer);

/**
 * A file's text as UTF-8, whatever its compression and encoding. What is appended meanwhile is not read.
 * Where the bytes cannot be had, it throws a UserError with the cause.
 */
export async function* chunksOf(path: string, onBytes?: (bytes: number) => void): AsyncGenerator<Buffer> {
  let fd: number | undefined;
  try {
    fd = openSync(path, 'r');
    const { size } = fstatSync(fd);
    const head = headOf(fd);
    let bytes: Chunks = stored(fd, size, onBytes);
    if (head[0] === 0x1f && head[1] === 0x8b) bytes = limited(gunzipped(path), size);
    else if (head.readUInt32LE(0) === 0xfd2fb528) bytes = limited(unzstd(bytes, head), size);
    yield* asUtf8(bytes);
  } catch (error) {
    // The errors of the disk and of the decompressors have a code.
    throw error instanceof Error && 'code' in error ? new UserError(causeOf(error), { cause: error }) : error;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

/** The first bytes of a file, past the skippable frames with which pzstd and others open one. */
function headOf(fd: number): Buffer {
  const head = Buffer.alloc(8);
  for (let at = 0, frames = 0; frames < MAX_SKIPPABLE_FRAMES; frames++) {
    readSync(fd, head.fill(0), 0, head.length, at);
    if (head.readUInt32LE(0) >>> 4 !== 0x184d2a5) break;
    at += head.length + head.readUInt32LE(4);
  }
  return head;
}

async function* stored(fd: number, size: number, onBytes?: (bytes: number) => void): Chunks {
  const buffer = spare.pop() ?? Buffer.allocUnsafeSlow(CHUNK_BYTES);
  try {
    for (let at = 0; at < size; ) {
      const read = readSync(fd, buffer, 0, Math.min(buffer.length, size - at), at);
      if (read === 0) return;
      // To read the start of a row again is quicker than to piece the row together.
      const length = at + read < size ? buffer.lastIndexOf(NEWLINE, read - 1) + 1 || read : read;
      at += length;
      yield buffer.subarray(0, length);
      onBytes?.(at);
      // Reads block, so signals and messages from workers get their turn here.
      if (at < size) await setImmediate();
    }
  } finally {
    spare.push(buffer);
  }
}

async function* gunzipped(path: string): Chunks {
  const { createGunzip } = await import('node:zlib');
  const gunzip = createGunzip({ chunkSize: 1 << 16 });
  const file = createReadStream(path).on('error', (error) => gunzip.destroy(error));
  try {
    yield* file.pipe(gunzip);
  } finally {
    file.destroy();
  }
}

async function* unzstd(bytes: Chunks, head: Buffer): Chunks {
  // The frame header names the window that the decoder would allocate before reading any data.
  const singleSegment = ((head[4] ?? 0) & 0x20) !== 0;
  if (!singleSegment && 2 ** (10 + ((head[5] ?? 0) >> 3)) > LIMITS.zstdWindowBytes) {
    throw new UserError('its zstd window is over the limit, so decompress it first');
  }
  const { Decompress } = await import('fzstd');
  const ready: Buffer[] = [];
  const decoder = new Decompress((data) => ready.push(Buffer.from(data)));
  for await (const chunk of bytes) {
    // Small slices, because a few bytes can stand for megabytes.
    for (let at = 0; at < chunk.length; at += 1024) {
      decoder.push(new Uint8Array(chunk.subarray(at, at + 1024)));
      yield* ready.splice(0);
    }
  }
  decoder.push(new Uint8Array(), true);
  yield* ready;
}

async function* limited(bytes: Chunks, compressedSize: number): Chunks {
  const limit = Math.max(LIMITS.decompressedBytes, LIMITS.expansion * compressedSize);
  let total = 0;
  for await (const chunk of bytes) {
    total += chunk.length;
    if (total > limit) throw new UserError(`it expands past the limit of ${limit >>> 20} MB, so decompress it first`);
    if (chunk.length > 0) yield chunk;
  }
}

async function* asUtf8(bytes: Chunks): Chunks {
  let decoder: TextDecoder | null | undefined;
  for await (const chunk of bytes) {
    if (decoder === undefined) {
      const encoding = encodingOf(chunk);
      decoder = encoding === 'utf-8' ? null : new TextDecoder(encoding);
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
}

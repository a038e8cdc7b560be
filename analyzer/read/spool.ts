import { appendFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { causeOf, UserError } from '../../lib/text/user-error.ts';

const folders: string[] = [];

/** Copies a stream to a private temporary file, which can be read more than once. It goes when the process ends. */
export async function spool(stream: AsyncIterable<Buffer | string>): Promise<{ path: string; size: number }> {
  try {
    return await copyOf(stream);
  } catch (error) {
    throw new UserError(
      `Cannot copy the input to ${tmpdir()}: ${causeOf(error)}. Give a file, or set TMPDIR to a folder with room.`,
    );
  }
}

async function copyOf(stream: AsyncIterable<Buffer | string>): Promise<{ path: string; size: number }> {
  const folder = mkdtempSync(join(tmpdir(), 'nextline-'));
  if (folders.push(folder) === 1) {
    process.once('exit', () => {
      for (const each of folders) rmSync(each, { recursive: true, force: true });
    });
  }
  const path = join(folder, 'input');
  appendFileSync(path, '');
  for await (const chunk of stream) appendFileSync(path, chunk);
  return { path, size: statSync(path).size };
}

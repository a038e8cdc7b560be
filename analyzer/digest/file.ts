import type { InputFile } from '../input/discover.ts';
import { readSideFile } from '../input/side-files.ts';
import { type ReadOptions, readTranscript } from '../read.ts';
import type { Digest, Scope } from './digest.ts';
import { Digester } from './digester.ts';

/** Reads one file. What goes wrong with it is in the digest's problems. */
export async function digestFile(file: InputFile, scope: Scope, options?: ReadOptions): Promise<Digest> {
  const digester = new Digester(scope, (recorded) => readSideFile(file.path, recorded));
  const reading = await readTranscript(file, (entry) => digester.add(entry), options);
  return { ...reading, problems: [...reading.problems, ...digester.problems], sessions: digester.finish() };
}

import type { Digest, Scope } from '../digest/digest.ts';
import { Digester } from '../digest/digester.ts';
import { compileMarker, mayHoldLine } from '../lines/find.ts';
import type { InputFile } from '../read/discover.ts';
import { Neighbours } from '../read/neighbours.ts';
import { type ReadOptions, readTranscript } from '../read/transcript.ts';
import { readIfLineless } from './scan/scan.ts';
import { Skimmer } from './scan/skimmer.ts';

export interface DigestOptions extends Pick<ReadOptions, 'onBytes' | 'neighbours'> {
  /** Decodes and parses every row with nothing but Node. The digest is the same. */
  plain?: boolean;
}

/** Reads one file. What is wrong with it is in the digest's problems. */
export async function digestFile(file: InputFile, scope: Scope, options: DigestOptions = {}): Promise<Digest> {
  const { plain, onBytes, neighbours = new Neighbours(file.path) } = options;
  const skimmer = plain ? undefined : Skimmer.get();
  // Hints are worded so commonly that nearly every file may hold one.
  if (skimmer && scope.depth === 'lines' && !scope.hints) {
    const lineless = await readIfLineless(file, scope.markers, skimmer, { neighbours, onBytes });
    if (lineless) return { ...lineless, sessions: [] };
  }
  const digester = new Digester(scope, (recorded) => neighbours.sideFile(recorded));
  const markers = scope.markers.map(compileMarker);
  const reading = await readTranscript(file, (entry) => digester.add(entry), {
    mayHoldLine: (text) => mayHoldLine(text, { markers }),
    skimmer,
    needsOutput: digester.needsOutput,
    withoutRuns: scope.depth !== 'details',
    neighbours,
    onBytes,
  });
  return { ...reading, problems: [...reading.problems, ...digester.problems], sessions: digester.finish() };
}

import { basename, dirname, join } from 'node:path';
import { readIfPresent } from '../../files/if-present.ts';
import { toPosix } from '../../shell/paths.ts';

/**
 * The whole output that a host saved at `recorded`. The transcript may have moved, and the path in it is untrusted,
 * so only its last names are used, to look around the transcript.
 */
export function readSideFile(transcript: string, recorded: string): string | undefined {
  const names = toPosix(recorded).split('/');
  if (names.slice(-3).includes('..')) return undefined;
  const folder = dirname(transcript);
  const own = join(folder, basename(transcript).replace(/\..*/, ''));
  const places = [join(own, ...names.slice(-2)), ...[1, 2, 3].map((count) => join(folder, ...names.slice(-count)))];
  // A subagent's transcript lies below the session's folder.
  for (const above of ['..', '../..', '../../..']) {
    const candidates = [2, 3].map((count) => names.slice(-count)).filter((tail) => /^tool-/.test(tail[0] ?? ''));
    places.push(...candidates.map((tail) => join(folder, above, ...tail)));
  }
  for (const place of places) {
    const text = readIfPresent(place);
    if (text !== undefined) return text;
  }
  return undefined;
}

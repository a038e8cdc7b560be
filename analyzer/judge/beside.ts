// What else a call put into the output that holds a line.
import type { Invocation } from '../calls/invocation.ts';
import { showsManual } from '../calls/nature.ts';

export interface Beside {
  /** The commands that displayed somebody else's text: the places of the first and last, and what they showed. */
  readers?: { first: number; last: number; showFile: boolean; showProse: boolean };
  /** One of the commands printed a help page. */
  manual: boolean;
}

const NO_PROSE = /\.(?:[mc]?[jt]sx?|py|go|rs|rb|java|html|css|svg|xml|json|csv|toml|lock)$/i;

/** Of the commands from `first` to `last`. */
export function besideLine(parts: Invocation[], [first, last]: [number, number]): Beside {
  const written = new Set(parts.flatMap(({ voice, writes }) => (voice === 'own' ? writes : [])));
  const inReach = [...parts.entries()].slice(first, last + 1);
  const readers = inReach.filter(([index, { voice, command, effect, reads, args }]) => {
    if (voice === 'own' || voice === 'none' || command.piped || command.captured || effect === 'edit') return false;
    const next = parts[index + 1];
    const feedsProgram = next?.command.piped && next.voice === 'own';
    const showsOwnOutput = reads.length > 0 && reads.every((path) => written.has(path));
    return !feedsProgram && !showsOwnOutput && !args.some(({ text }) => /^--(?:oneline|stat|name-only)$/.test(text));
  });
  const manual = inReach.some(([, part]) => showsManual(part));
  const [opening, closing] = [readers[0], readers.at(-1)];
  if (!opening || !closing) return { manual };
  const showFile = readers.some(([, { reads }]) => reads.length > 0);
  const showProse = readers.some(([, { reads }]) => reads.length === 0 || !reads.every((path) => NO_PROSE.test(path)));
  return { readers: { first: opening[0], last: closing[0], showFile, showProse }, manual };
}

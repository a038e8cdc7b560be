// What a copy cannot make its own, found without making one.
import { constants, readlinkSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { attempt } from '../../hooks/state/store.ts';
import { shellWord } from '../../lib/shell/quote.ts';
import { printable } from '../../lib/text/printable.ts';
import { worded } from './files.ts';
import { installsOf } from './installs.ts';
import { isLeftOut, isReadable, type Original, sharedPackagesAt, topFor } from './original.ts';
import { realPathOf } from './relocate.ts';
import { isWithin, walk } from './walk.ts';

const MOST_NAMED = 5;

/** Where a link leaves the project. One to a program, such as a Python, is only ever run. */
function wayOut(top: string, link: string): string | undefined {
  const target = resolve(dirname(link), readlinkSync(link));
  if (isWithin(top, target) || isWithin(top, realPathOf(target)) || sharedPackagesAt(top, link)) return undefined;
  const stats = attempt(() => statSync(target));
  const holdsData = stats?.isDirectory() || (stats?.isFile() && !(stats.mode & constants.S_IXUSR));
  return holdsData ? target : undefined;
}

function linkNote(top: string, path: string, target: string): string {
  const [link, source] = [path, target].map(shellWord);
  const mend = isWithin(realPathOf(target), top) ? `rm ${link}` : `rm ${link} && cp -RL ${source} ${link}`;
  return `${path} is a link to ${target}, which is outside the copy. If anything writes there, add to setup: ${mend}`;
}

const pythonNote = (site: string) =>
  `${site} is outside the copy and imports the project's code. PYTHONPATH leads it to the copy's. For a program that ignores that, add to setup: python3 -m venv .venv && .venv/bin/pip install -e .`;

/** One sentence for each thing, with the command that mends it. */
export async function limitsOfCopy(original: Original, signal?: AbortSignal): Promise<string[]> {
  const top = topFor(original);
  const notes = [...installsOf(original, top).imports.keys()].map(pythonNote);
  await worded(top, () =>
    walk(top, signal, (path, entry) => {
      const source = `${top}/${path}`;
      if (isLeftOut(source, entry)) return false;
      const target = entry.isSymbolicLink() && wayOut(top, source);
      if (target) notes.push(linkNote(top, relative(original.root, source), target));
      if (entry.isSymbolicLink() || isReadable(source)) return entry.isDirectory();
      notes.push(`${relative(original.root, source)} cannot be read, so the copy lacks it.`);
      return false;
    }),
  );
  const more = notes.length > MOST_NAMED ? [`There are ${notes.length - MOST_NAMED} more such paths.`] : [];
  return [...notes.slice(0, MOST_NAMED), ...more].map(printable);
}

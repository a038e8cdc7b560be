// A line names the user's tool as it is called once installed. In the copy, that name runs the copy's code.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { binsIn } from '../../lib/files/package-bins.ts';
import { shellWord } from '../../lib/shell/quote.ts';

/** A bin that was just built may not be executable yet, which installing it would mend. */
const starting = (path: string) =>
  `$(test -x ${shellWord(path)} || echo ${path.endsWith('js') ? 'node' : 'sh'}) ${shellWord(path)}`;

/** The same command from any folder. */
const anchored = (way: string, root: string) =>
  way.replace(/\S+/g, (word) =>
    /[./]/.test(word) && existsSync(join(root, word)) ? shellWord(join(root, word)) : word,
  );

/** Writes a program into `folder` for each `bin` of package.json and each of the config's `tools`, and gives their names. */
export function installOwnTools(root: string, tools: Record<string, string[]>, folder: string): string[] {
  const named = Object.entries(tools).flatMap(([name, ways]): [string, string][] => {
    // A way that calls the name itself would call this program for ever.
    const way = ways.find((each) => !each.split(' ').includes(name));
    return way ? [[basename(name), anchored(way, root)]] : [];
  });
  const bins = binsIn(root).map(([name, path]) => [basename(name), starting(join(root, String(path)))] as const);
  const programs = new Map([...named, ...bins]);
  // `nextline` stays the one that rehearses.
  programs.delete('nextline');
  mkdirSync(folder, { recursive: true });
  for (const [name, start] of programs)
    writeFileSync(join(folder, name), `#!/bin/sh\nexec ${start} "$@"\n`, { mode: 0o755 });
  return [...new Set([...programs.keys(), ...Object.keys(tools)])];
}

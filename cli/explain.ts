import { namesShowing } from '../analyzer/settings.ts';
import { clip, oneLine } from '../lib/text/printable.ts';
import { UserError } from '../lib/text/user-error.ts';
import { terminalExplanation } from '../reports/terminal/explain.ts';
import type { Io } from './io.ts';
import { analyzeOptions, configOf, type ReadingFlags } from './options.ts';
import { analyzeWithProgress, inputsOf } from './reading.ts';
import { lookOf } from './writing.ts';

export async function explainCommand(query: string, paths: string[], flags: ReadingFlags, io: Io): Promise<void> {
  const options = analyzeOptions(flags, (await configOf(flags, io)).config);
  const inputs = await inputsOf(paths, flags, io);
  let analysis = await analyzeWithProgress(inputs, { ...options, explain: [query] }, io);
  const ids = new Set(analysis.showings.filter((showing) => namesShowing(query, showing)).map(({ line }) => line));
  if (ids.size === 0) {
    const some = analysis.lines
      .slice(0, 15)
      .map(({ id, source, text }) => `  ${id}  ${clip(oneLine(`${source}: ${text}`), 66)}`);
    const fix =
      some.length > 0
        ? 'Give an id, a source or a part of the text, such as one of these:'
        : 'These transcripts hold no line. If analyze found it with --hints or --marker, add that here.';
    throw new UserError([`No line matches "${query}". ${fix}`, ...some].join('\n'));
  }
  // Other showings of the same lines may name other paths, and then the text did not match them.
  if (analysis.showings.some(({ line, actions }) => ids.has(line) && !actions)) {
    analysis = await analyzeWithProgress(inputs, { ...options, explain: [...ids] }, io);
  }
  io.stdout.write(
    terminalExplanation(
      analysis,
      analysis.lines.filter(({ id }) => ids.has(id)),
      lookOf(io),
    ),
  );
}

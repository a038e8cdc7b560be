import { analyzeFile, type FileResult } from '../analyze-file.ts';
import type { InputFile } from '../input/discover.ts';
import type { ReadOptions } from '../read.ts';
import type { Settings } from '../settings.ts';
import { Pass } from './pass.ts';
import { Skimmer } from './skimmer.ts';

let skimmer: Skimmer | undefined;

/** The same result as `analyzeFile`, sooner. Further markers and hints can be any text, so they are read plainly. */
export async function analyzeQuickly(
  file: InputFile,
  settings: Settings,
  onBytes?: ReadOptions['onBytes'],
): Promise<FileResult> {
  const plain = settings.plain || settings.hints || settings.markers.length > 0;
  if (!plain) skimmer ??= Skimmer.create();
  if (plain || !skimmer) return analyzeFile(file, settings, { onBytes });
  const first = new Pass(skimmer, file.path, false);
  const result = await analyzeFile(file, settings, {
    parse: first.parse,
    enough: first.enough,
    awaited: first.awaited,
    onBytes,
  });
  if (!first.skipped || (!first.matters && result.problems.length === 0)) return result;
  const { parse, awaited } = new Pass(skimmer, file.path, true);
  return analyzeFile(file, settings, { parse, awaited, onBytes });
}

import { listOf } from '../../config/settings.ts';
import { readText } from '../../lib/files/encoding.ts';
import { holdsCredential, mask } from '../../lib/text/mask.ts';
import { oneLine } from '../../lib/text/printable.ts';
import type { Project } from '../project.ts';
import { attempt } from '../state/store.ts';
import { filesOf } from './files.ts';
import { lineFor, patternFor, usesSlot, withName, withSlots } from './template.ts';

export interface Lines {
  why: string;
  next: string;
}

type Source = NonNullable<Project['config']['values']>[string];

/** A longer match is a pattern that took too much, and would bury the line. */
const LONGEST = 500;

/** The first match, or its first group if the pattern has one. */
function read({ root }: Project, { file, pattern }: Source, name: string): string | undefined {
  for (const path of listOf(file).flatMap((each) => filesOf(root, each, name).sort())) {
    const text = (attempt(() => readText(path)) ?? '').replaceAll('\r\n', '\n');
    const match = patternFor(pattern, name).exec(text);
    const value = (match?.[1] ?? match?.[0])?.trim();
    // The config's own words are never masked, but a file may hold anything.
    if (value && value.length <= LONGEST) return holdsCredential(value) ? mask(value) : value;
  }
  return undefined;
}

/** A reason and a line with their slots filled. Where a value is missing, the step is to supply it. */
export function linesFor(project: Project, { why, next }: Lines, name: string): Lines {
  const slots: Record<string, string> = { name };
  for (const [key, source] of Object.entries(project.config.values ?? {})) {
    if (!usesSlot(`${why} ${next}`, key)) continue;
    const value = read(project, source, name);
    const [file = ''] = listOf(source.file);
    if (value === undefined)
      return {
        why: oneLine(
          withName(
            `${key} is missing: nothing in ${listOf(source.file).join(' or ')} matches /${source.pattern}/`,
            name,
          ),
        ),
        next: lineFor(`edit ${file} to give the missing ${key}`, name),
      };
    slots[key] = value;
  }
  return { why: oneLine(withSlots(why, slots)), next: lineFor(next, name, slots) };
}

import { clip, oneLine } from '../../lib/text/printable.ts';
import { asRow } from '../flow/template.ts';

/** `stage` is a flow's `waitsOn`; `source` is a source of gaps that could not be read. */
type Wait = 'ci' | 'owner' | 'plan' | 'hold' | 'stage' | 'source';

/** Something that is missing. */
export type Gap = {
  /** A subject, a work item's id, or a pull request as `#12`. */
  item: string;
  check: string;
  text: string;
  /** A pull request's head. */
  commit?: string;
} & ({ state: 'actionable' } | { state: 'waiting'; waitsOn: Wait });

export interface Board {
  gaps: Gap[];
  /** Says which sources are stale. */
  notes: string[];
}

/** What makes two gaps the same. The wording never does. */
export const gapId = ({ item, check }: Pick<Gap, 'item' | 'check'>): string => `${item}/${check}`;

export const isActionable = (gap: Gap): boolean => gap.state === 'actionable';

export const gapLine = (gap: Gap): string =>
  `- ${clip(oneLine(gapId(gap)), 120)}${gap.state === 'waiting' ? ' (waiting)' : ''}: ${asRow(gap.text)}`;

/** Whether a text names an id as a word of its own: `#12` is not in `#123`. */
export const mentions = (text: string, id: string): boolean =>
  new RegExp(`(?<![\\p{L}\\p{N}])${id.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')}(?![\\p{L}\\p{N}])`, 'iu').test(text);

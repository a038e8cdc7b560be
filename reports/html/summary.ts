// The rows under a page's title. The browser words them again for the tool that is picked.
import type { Showing } from '../../analyzer/showing.ts';
import { plural } from '../../lib/text/printable.ts';
import type { AnalysisSide } from './data.ts';

type Named = Pick<AnalysisSide, 'name' | 'label' | 'read'>;

export const inCode = (text: string): string => `\`${text.replaceAll('`', "'")}\``;

export function sideTitle({ name, label }: Pick<Named, 'name' | 'label'>): string {
  const title = name === 'before' ? 'Before' : 'After';
  return label ? `${title} (${label})` : title;
}

/** `held` says what the side holds, such as "3 calls in 2 sessions". */
export const summaryOf = (side: Named, held: string): string =>
  `${side.name ? `${sideTitle(side)}: ` : ''}${held}, from ${side.read}.`;

export function analysisSummary(side: Named, showings: Showing[], tool = ''): string {
  const whose = tool && ` of ${inCode(tool)}`;
  if (showings.length === 0) return summaryOf(side, `No line${whose}`);
  const distinct = (key: 'line' | 'session') => plural(new Set(showings.map((showing) => showing[key])).size, key);
  return summaryOf(
    side,
    `${plural(showings.length, 'showing')} of ${distinct('line')}${whose} in ${distinct('session')}`,
  );
}

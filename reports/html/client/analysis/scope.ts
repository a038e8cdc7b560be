import type { Dimension, Line } from '../../../../analyzer/analysis.ts';
import { toolOf } from '../../../../analyzer/findings/names.ts';
import type { Showing } from '../../../../analyzer/showing.ts';
import { groupBy, memoised } from '../../../../lib/text/lists.ts';
import type { LineCard, PageSide, SideName } from '../../data.ts';
import { unpack } from '../../packed.ts';
import { opener, type View } from '../address.ts';
import { ofTool } from '../cards.ts';
import type { Child } from '../dom.ts';
import { sessionName } from '../rows.ts';

/** One side's analysis, narrowed to the tool that is picked. Each figure and its evidence come from the same scope. */
export interface Scope {
  cards: LineCard[];
  lines: Line[];
  showings: Showing[];
  byLine: Map<string, Showing[]>;
  /** Those of every tool, which a card's indexes refer to. */
  everyShowing: Showing[];
  breakdowns: Dimension[];
  nameOf(showing: Showing): string;
  /** A link to evidence on this side. */
  opener(target: Partial<View>, ...children: Child[]): HTMLAnchorElement;
}

/** The scope for each choice of the tool picker. `name` is empty where there is only one side. */
export function scopesOf(side: PageSide, name: SideName | ''): (tool: string) => Scope {
  const everyShowing = unpack(side.showings);
  const byLine = groupBy(everyShowing, ({ line }) => line);
  // A subagent's file holds the same session again, under the prompt that its parent gave it.
  const sessions = groupBy(side.sessions, ({ id }) => id);
  const earliest = memoised(
    (id) => sessions.get(id)?.toSorted((a, b) => (a.time ?? '').localeCompare(b.time ?? ''))[0],
  );
  return memoised((tool) => {
    const lines = side.lines.filter((line) => !tool || toolOf(line) === tool);
    const ids = new Set(lines.map(({ id }) => id));
    return {
      cards: ofTool(side.cards, tool),
      lines,
      showings: everyShowing.filter(({ line }) => ids.has(line)),
      byLine,
      everyShowing,
      breakdowns: side.breakdowns,
      nameOf: ({ session, file }) => sessionName(earliest(session), file),
      opener: (target, ...children) => opener({ ...target, from: name }, children),
    };
  });
}

import type { LeftOut, Line } from '../../../../analyzer/analysis.ts';
import { tally } from '../../../../analyzer/findings/tally.ts';
import type { Showing } from '../../../../analyzer/showing.ts';
import { groupBy, memoised } from '../../../../lib/text/lists.ts';
import type { AnalysisSide, OfTools } from '../../data.ts';
import { unpack } from '../../packed.ts';
import { opener, type Target } from '../address.ts';
import { ofTool } from '../cards.ts';
import type { Child } from '../dom.ts';
import { sessionName } from '../rows.ts';

/** One side's analysis, narrowed to the tool that is picked. Each figure and its evidence come from the same scope. */
export interface Scope extends Omit<AnalysisSide, 'showings' | 'leftOut'> {
  tool: string;
  showings: Showing[];
  byLine: Map<string, Showing[]>;
  /** Those of every tool, which a card's indexes refer to. */
  everyShowing: (Showing & OfTools)[];
  leftOut: LeftOut[];
  nameOf(showing: Showing): string;
  /** A link to evidence on this side. */
  opener(target: Target, ...children: Child[]): HTMLAnchorElement;
}

/** The scope for each choice of the tool picker. */
export function scopesOf(side: AnalysisSide): (tool: string) => Scope {
  const everyShowing = unpack(side.showings);
  const leftOut = unpack(side.leftOut);
  // A subagent's file holds the same session again, under the prompt that its parent gave it.
  const sessions = groupBy(side.sessions, ({ id }) => id);
  const earliest = memoised(
    (id) => sessions.get(id)?.toSorted((a, b) => (a.time ?? '').localeCompare(b.time ?? ''))[0],
  );
  return memoised((tool) => {
    const showings = ofTool(everyShowing, tool);
    const byLine = groupBy(showings, ({ line }) => line);
    // Two hooks of one event can say the same line.
    const recounted = (line: Line) => {
      const own = byLine.get(line.id);
      return own ? { ...line, ...(own.length < line.showings && tally(own)) } : [];
    };
    return {
      ...side,
      tool,
      cards: ofTool((tool && side.pickedCards) || side.cards, tool),
      lines: side.lines.flatMap(recounted),
      showings,
      byLine,
      everyShowing,
      leftOut,
      nameOf: ({ session, file }) => sessionName(earliest(session), file),
      opener: (target, ...children) => opener({ ...target, from: side.name }, children),
    };
  });
}

import type { FindingRow } from '../../../../analyzer/finding.ts';
import { memoised } from '../../../../lib/text/lists.ts';
import type { AuditCard, AuditSide } from '../../data.ts';
import { unpack } from '../../packed.ts';
import { ofTool } from '../cards.ts';
import { sessionName } from '../rows.ts';

/** One side's audit, narrowed to the tool that is picked: a program with its own hooks, or one hook. */
export interface Scope extends AuditSide {
  tool: string;
  rowsOf(holder: { rows: number[] }): FindingRow[];
  nameOf(row: FindingRow): string;
}

/** The scope for each choice of the tool picker. */
export function scopesOf(side: AuditSide): (tool: string) => Scope {
  const rows = unpack(side.rows);
  const sessions = new Map(side.sessions.map((session) => [session.id, session]));
  return memoised((tool) => ({
    ...side,
    tool,
    cards: ofTool(side.cards, tool),
    programs: side.programs.filter(({ name }) => !tool || name === tool),
    hooks: ofTool(side.hooks, tool),
    rowsOf: (holder) => holder.rows.flatMap((at) => rows[at] ?? []),
    nameOf: ({ session, file }) => sessionName(sessions.get(session), file),
  }));
}

export const cardsNamed = ({ cards }: Scope, id: string): AuditCard[] => cards.filter(({ ids }) => ids.includes(id));

/** Null where none of them records the figure. */
export function sumOf<T>(things: T[], figureOf: (thing: T) => number | null): number | null {
  const figures = things.flatMap((thing) => figureOf(thing) ?? []);
  return figures.length > 0 ? figures.reduce((sum, figure) => sum + figure) : null;
}

export const figure = (value: number | null): string => (value === null ? '–' : value.toLocaleString('en'));

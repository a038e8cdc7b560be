// The linked figures that several sections show. `id` names a subset of the scope's showings.
import type { Line, Tally } from '../../../../analyzer/analysis.ts';
import { fraction } from '../../../../analyzer/figures.ts';
import { worstRepeat } from '../../../../analyzer/findings/behind.ts';
import type { Child } from '../dom.ts';
import type { Scope } from './scope.ts';

export const followedLink = ({ compliance }: Tally, id: string, { opener }: Scope): Child =>
  compliance.of > 0 ? opener({ open: 'judged', id }, fraction(compliance)) : '–';

export const baseRateLink = ({ baseRate }: Tally, id: string, { opener }: Scope): Child =>
  baseRate.of > 0 ? opener({ open: 'base-rate', id }, fraction(baseRate)) : '–';

/**
 * Only the count is a link: the source's other calls printed no such line, and so have no rows here. Nor has the count,
 * where some of it lies in the copy of a session that another file stands for.
 */
export function repeatLink(line: Line, { opener, byLine }: Scope): Child {
  const { count, of } = line.repeat;
  const hasRows = worstRepeat(line, byLine.get(line.id) ?? []).length === count;
  return [hasRows ? opener({ open: 'repeat', id: line.id }, String(count)) : String(count), ` of ${of}`];
}

export const worstOf = (lines: Line[]): Line | undefined =>
  lines.toSorted(
    ({ repeat: a }, { repeat: b }) =>
      b.longestRun - a.longestRun || b.count - a.count || b.stale - a.stale || b.of - a.of,
  )[0];

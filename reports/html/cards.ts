import type { Analysis, Line } from '../../analyzer/analysis.ts';
import { blamedAt, blamedShowings, worstRepeat } from '../../analyzer/findings/behind.ts';
import { findingsOf } from '../../analyzer/findings/findings.ts';
import { sessionsIn } from '../../analyzer/findings/items.ts';
import { KINDS } from '../../analyzer/findings/kinds.ts';
import { toolOf } from '../../analyzer/findings/names.ts';
import type { Gate, Outcome } from '../../analyzer/gate/check.ts';
import type { Showing } from '../../analyzer/showing.ts';
import { isJudged } from '../../analyzer/verdicts.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { plural } from '../../lib/text/printable.ts';
import type { LineCard } from './data.ts';

export const findingCards = (analysis: Analysis): LineCard[] =>
  findingsOf(analysis).map(({ kind, line, message, fix, sessions, showings, calls }) => ({
    id: `${kind}-${line.id}`,
    title: KINDS[kind].title,
    message,
    fix,
    quote: line.text,
    reach: plural(sessions, 'session'),
    tools: [toolOf(line)],
    showings,
    calls,
  }));

function countedBy({ rule }: Outcome, line: Line, showings: Showing[]): Showing[] {
  if (rule === 'repeat') return worstRepeat(line, showings);
  if (rule === 'unsatisfiable') return blamedShowings(line, showings);
  return rule === 'compliance' ? showings.filter(({ verdict }) => isJudged(verdict)) : showings;
}

/** The outcomes that break a limit, the failed ones first. */
export function gateCards({ lines, showings }: Analysis, { outcomes }: Gate): LineCard[] {
  const byId = new Map(lines.map((line) => [line.id, line]));
  const byLine = groupBy(showings, ({ line }) => line);
  const indexOf = new Map(showings.map((showing, index) => [showing, index]));
  const behind = (outcome: Outcome, id: string) => {
    const line = byId.get(id);
    return line ? countedBy(outcome, line, byLine.get(id) ?? []) : [];
  };
  const held = lines.filter(({ id }) => outcomes.some((outcome) => outcome.line === id));
  return outcomes
    .filter(({ status }) => status !== 'passed')
    .sort((a, b) => Number(b.status === 'failed') - Number(a.status === 'failed'))
    .map((outcome) => {
      const { status, rule, message, fix, text } = outcome;
      const line = byId.get(outcome.line);
      const counted =
        outcome.line === 'overall' ? held.flatMap(({ id }) => behind(outcome, id)) : behind(outcome, outcome.line);
      return {
        id: `${rule}-${outcome.line}`,
        title: `${status}: ${rule}`,
        message,
        fix,
        quote: text,
        reach: counted.length > 0 ? plural(sessionsIn(counted), 'session') : '',
        tools: line ? [toolOf(line)] : [],
        showings: counted.map((showing) => indexOf.get(showing) ?? 0),
        calls: line && rule === 'unsatisfiable' ? blamedAt(line) : [],
      };
    });
}

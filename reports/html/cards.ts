import type { Analysis, Line } from '../../analyzer/analysis.ts';
import type { Finding, SetAside } from '../../analyzer/finding.ts';
import { blamedAt, blamedShowings, worstRepeat } from '../../analyzer/findings/behind.ts';
import { listLineFindings } from '../../analyzer/findings/findings.ts';
import { KINDS, SET_ASIDE } from '../../analyzer/findings/kinds.ts';
import { sessionsIn, spanOf } from '../../analyzer/findings/list.ts';
import type { Gate, Outcome } from '../../analyzer/gate/check.ts';
import type { Showing } from '../../analyzer/showing.ts';
import { isJudged } from '../../analyzer/verdicts.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { plural } from '../../lib/text/printable.ts';
import { lineOf } from '../gate/checked.ts';
import { costOf } from '../model/finding.ts';
import type { Card, LineCard, OfTools } from './data.ts';

export function cardOf(finding: Finding | SetAside): Omit<Card, 'tools' | 'quote'> {
  const { id, kind, message, fix, among, first, last } = finding;
  const aside = 'reason' in finding && { aside: SET_ASIDE[finding.reason], why: finding.why };
  const cost = costOf({ ...finding, last: null });
  return { id, kind, title: KINDS[kind].title, message, fix, cost, among, first, last, ...aside };
}

const toolsAt = (indexes: number[], owned: OfTools[]) => [...new Set(indexes.flatMap((at) => owned[at]?.tools ?? []))];

/** The findings, and then those set aside. `owned` has the tools of each showing. */
export function findingCards(analysis: Analysis, owned: OfTools[], tools = analysis.settings.tools): LineCard[] {
  const { findings, setAside } = listLineFindings({ ...analysis, settings: { ...analysis.settings, tools } });
  const texts = new Map(analysis.lines.map(({ id, template, text }) => [id, template ?? text]));
  return [...findings, ...setAside].map((finding) => {
    const { lines, showings, calls } = finding;
    const quote = texts.get(lines[0] ?? '') ?? '';
    return { ...cardOf(finding), quote, tools: toolsAt(showings, owned), lines, showings, calls };
  });
}

function countedBy({ rule }: Outcome, line: Line, showings: Showing[]): Showing[] {
  if (rule === 'repeat') return worstRepeat(line, showings);
  if (rule === 'unsatisfiable') return blamedShowings(line, showings);
  return rule === 'compliance' ? showings.filter(({ verdict }) => isJudged(verdict)) : showings;
}

/** The outcomes that break a limit, the failed ones first. */
export function gateCards({ lines, showings }: Analysis, { outcomes }: Gate, owned: OfTools[]): LineCard[] {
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
    .map((outcome, place) => {
      const { status, rule, message, fix, diff } = outcome;
      const line = byId.get(outcome.line);
      const counted =
        outcome.line === 'overall' ? held.flatMap(({ id }) => behind(outcome, id)) : behind(outcome, outcome.line);
      const indexes = (some: Showing[]) => some.map((showing) => indexOf.get(showing) ?? 0);
      return {
        // One line can break one rule in several scenarios.
        id: `${rule}-${outcome.line}-${place}`,
        title: `${status}: ${rule}`,
        message,
        fix,
        quote: diff?.join('\n') ?? lineOf(outcome) ?? '',
        cost: counted.length > 0 ? plural(sessionsIn(counted), 'session') : '',
        among: null,
        ...spanOf(counted),
        tools: toolsAt(indexes(byLine.get(outcome.line) ?? []), owned),
        lines: [outcome.line],
        showings: indexes(counted),
        calls: line && rule === 'unsatisfiable' ? blamedAt(line) : [],
      };
    });
}

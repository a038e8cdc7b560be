import type { Analysis, Dimension } from '../../analyzer/analysis.ts';
import { hookName } from '../../analyzer/calls/hook-name.ts';
import type { Comparison } from '../../analyzer/compare/comparison.ts';
import { placeOf } from '../../analyzer/figures.ts';
import { toolOf } from '../../analyzer/findings/names.ts';
import { gateSummary } from '../../analyzer/gate/check.ts';
import type { Showing } from '../../analyzer/showing.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { comparisonSections } from '../compare-section.ts';
import { rehearsalNote, whatWasRead } from '../phrases.ts';
import type { Extras, Reporter } from '../reporter.ts';
import { findingCards, gateCards } from './cards.ts';
import { type AnalysisData, type Banner, type LineCard, type PageSide, toneOf } from './data.ts';
import { documentOf } from './document.ts';
import { pack } from './packed.ts';

/** Later showings of a line are listed without the rows around them, which keeps the page of a long history small. */
const MAX_IN_CONTEXT = 1000;

function sideOf(analysis: Analysis, cards: LineCard[]): PageSide {
  const counts = new Map<string, number>();
  const showings = analysis.showings.map((showing) => {
    const count = (counts.get(showing.line) ?? 0) + 1;
    counts.set(showing.line, count);
    return count > MAX_IN_CONTEXT ? { ...showing, actions: undefined, printed: undefined } : showing;
  });
  return {
    read: whatWasRead(analysis),
    cards,
    lines: analysis.lines,
    showings: pack<Showing>(showings),
    sessions: (analysis.sessions ?? []).map(({ id, project, time, title }) => ({ id, project, time, title })),
    breakdowns: Object.keys(analysis.breakdowns) as Dimension[],
  };
}

function toolsOf(analyses: Analysis[]): AnalysisData['tools'] {
  const lines = analyses.flatMap((each) => each.lines);
  return [...groupBy(lines, toolOf)]
    .map(([name, same]) => ({
      name,
      label: same[0]?.channel === 'hook' ? `hook: ${hookName(name).label}` : name,
      showings: same.reduce((sum, { showings }) => sum + showings, 0),
    }))
    .sort((a, b) => b.showings - a.showings);
}

function verdictBanner({ verdict, reasons }: Comparison): Banner {
  return { tone: toneOf(verdict), lead: `Verdict: ${verdict}.`, text: reasons.join(' ') };
}

function gateBanners({ gate, accept }: NonNullable<Extras['checked']>): Banner[] {
  const notes = [...gate.notes, ...(!gate.passed && accept ? [`To accept these as they are: \`${accept}\``] : [])];
  return [{ tone: gate.passed ? 'good' : 'bad', lead: gateSummary(gate), text: notes.join(' ') }];
}

/** The page of `analyze`, `compare` and `check`. */
export const htmlReport: Reporter = (analysis, { compared, checked } = {}) => {
  const after = sideOf(analysis, checked ? gateCards(analysis, checked.gate) : findingCards(analysis));
  const analyses = compared ? [compared.before, analysis] : [analysis];
  const rehearsals = new Set(analyses.flatMap((each) => rehearsalNote(each) ?? []));
  // Both sides of a split read the same files, and meet the same problems.
  const problems = new Map(
    analyses.flatMap((each) => each.problems).map((problem) => [placeOf(problem) + problem.message, problem]),
  );
  return documentOf(
    {
      kind: 'analysis',
      title: compared ? 'comparison' : checked ? 'check' : 'report',
      summary: compared ? [`Before: ${whatWasRead(compared.before)}`, `After: ${after.read}`] : [after.read],
      banners: [
        ...(compared ? [verdictBanner(compared.comparison)] : []),
        ...(checked ? gateBanners(checked) : []),
        ...[...rehearsals].map((text): Banner => ({ tone: 'plain', text })),
      ],
      problems: [...problems.values()],
      skipped: [...new Set(analyses.flatMap(({ skipped }) => skipped))],
      checked: checked !== undefined,
      tools: toolsOf(analyses),
      after,
      compared: compared && {
        before: sideOf(compared.before, findingCards(compared.before)),
        sources: compared.comparison.sources,
        changes: compared.comparison.changes,
        sections: comparisonSections(compared.comparison),
      },
    },
    after.cards,
  );
};

import { isPeriod } from '../../../../analyzer/periods.ts';
import type { AnalysisData } from '../../data.ts';
import { analysisSummary } from '../../summary.ts';
import { region } from '../address.ts';
import { type Child, note } from '../dom.ts';
import { banner } from '../frame.ts';
import type { Page } from '../page.ts';
import { sidedEvidence, sideNamed, sidePicker } from '../sides.ts';
import { timeAxes } from '../time.ts';
import { comparisonSections } from './compare.ts';
import { findingsSection } from './findings.ts';
import { headline } from './headline.ts';
import { itemsSection } from './items.ts';
import { leftOutSection } from './left-out.ts';
import { linesSection } from './lines.ts';
import { outcomesSection } from './outcomes.ts';
import { ratesSection } from './rates.ts';
import { type Scope, scopesOf } from './scope.ts';
import { select } from './selection.ts';
import { sessionsSection } from './sessions.ts';
import { trendsSection } from './trends.ts';

const NO_LINES =
  'Add `--hints` or `--marker` to measure other guidance. `nextline audit` shows where a line would have helped.';

const TERMS =
  'A line is advice on what to do next, and a showing is one time that it was printed. Each blue figure, and each point of a chart, opens the rows that it counts.';

function noLine({ tool }: Scope, { filters }: AnalysisData): HTMLElement {
  if (tool) return banner({ tone: 'plain', text: 'The tool that is picked printed no line in these sessions.' });
  const where = filters.length > 0 ? ' in what the filters keep' : '';
  return banner({ tone: 'plain', lead: `No line was found${where}.`, text: NO_LINES });
}

/** The page of `analyze`, `compare` and `check`. */
export function analysisPage(data: AnalysisData): Page {
  const { comparison, breakdowns, checked } = data;
  const scopes = data.sides.map(scopesOf);
  const sidesOf = (tool: string) => scopes.map((scopeOf) => scopeOf(tool));
  const everyShowing = sidesOf('').flatMap(({ showings }) => showings);
  const axisOf = timeAxes(everyShowing, breakdowns.find(isPeriod), data.splitAt);

  function bothSides(sides: Scope[]): Child {
    const [before, after] = [sideNamed(sides, 'before'), sideNamed(sides, 'after')];
    return (
      comparison && [
        comparison.outcomes && outcomesSection(comparison.outcomes, before, after),
        comparisonSections(comparison, { before, after }, trendsSection(sides, axisOf)),
      ]
    );
  }

  function oneSide(scope: Scope, sides: Scope[]): Child {
    const findings = () => findingsSection(scope, sides, axisOf, checked);
    if (scope.lines.length === 0) return [(checked && findings()) || noLine(scope, data), leftOutSection(scope)];
    const trends = !comparison && trendsSection(sides, axisOf);
    return [
      headline(scope),
      note(TERMS),
      checked ? [findings(), trends] : [trends, findings()],
      linesSection(scope),
      ratesSection(scope, breakdowns),
      itemsSection(scope),
      sessionsSection(scope),
      leftOutSection(scope),
    ];
  }

  return {
    summaryOf(tool) {
      const sides = sidesOf(tool);
      const isHere = sides.some(({ showings }) => showings.length > 0);
      return isHere ? sides.map((scope) => analysisSummary(scope, scope.showings, tool)) : undefined;
    },
    overview: [
      region(['tool'], ({ tool }) => bothSides(sidesOf(tool))),
      everyShowing.length > 0 && sidePicker(data.sides),
      region(['tool', 'side'], ({ tool, side }) => oneSide(sideNamed(sidesOf(tool), side), sidesOf(tool))),
    ],
    evidenceOf: (view) => sidedEvidence(sidesOf(view.tool), view, (scope) => select(scope, view.open, view.id)),
  };
}

import type { AuditData } from '../../data.ts';
import { region, type View } from '../address.ts';
import { claimOf, explanation } from '../cards.ts';
import { controls, searchBox } from '../controls.ts';
import { note, sentence } from '../dom.ts';
import type { Evidence } from '../drawer.ts';
import type { Page } from '../page.ts';
import { sidedEvidence, sideNamed, sidePicker } from '../sides.ts';
import { periodPicker, timeAxes } from '../time.ts';
import { rowEntries } from './entry.ts';
import { chancesIn, changesSection, everyFinding, findingsSection, trendSection } from './findings.ts';
import { headline, toolSummary } from './headline.ts';
import { hookEvidence, hooksSection } from './hooks.ts';
import { programsSection, refusalsOf } from './programs.ts';
import { cardsNamed, type Scope, scopesOf } from './scope.ts';

function evidenceIn(scope: Scope, { open, id }: View): Evidence | undefined {
  if (open === 'program') return refusalsOf(scope, id);
  if (open === 'findings') return everyFinding(scope);
  if (open !== 'finding') return hookEvidence(scope, open, id);
  const cards = cardsNamed(scope, id);
  const [card] = cards;
  if (!card) return undefined;
  const entries = cards.flatMap((each) => rowEntries(scope, each, each.kind));
  return { title: sentence(claimOf(card)), intro: explanation(card), noun: 'row', entries };
}

/** The page of `audit` and of `compare --audit`. */
export function auditPage(data: AuditData): Page {
  const { followed } = data;
  const scopes = data.sides.map(scopesOf);
  const sidesOf = (tool: string) => scopes.map((scopeOf) => scopeOf(tool));
  const scopeOf = ({ tool, side }: View) => sideNamed(sidesOf(tool), side);
  const seen = sidesOf('').flatMap((scope) => [...chancesIn(scope, null), ...scope.cards.flatMap(scope.rowsOf)]);
  const axisOf = timeAxes(seen, data.period, data.splitAt);
  const hasHistory = axisOf('day').names.length > 1;
  return {
    summaryOf(tool) {
      const sides = sidesOf(tool);
      const isHere = sides.some(({ programs, hooks, cards }) => programs.length + hooks.length + cards.length > 0);
      return isHere ? sides.map(toolSummary) : undefined;
    },
    overview: [
      followed && region(['tool'], ({ tool }) => changesSection(followed, sidesOf(tool))),
      sidePicker(data.sides),
      region(['tool', 'side'], (view) => [headline(scopeOf(view)), !followed && trendSection(scopeOf(view), axisOf)]),
      controls(
        searchBox('Search', 'q', 'words of a finding, a program or a hook'),
        followed && hasHistory && periodPicker(axisOf('')),
      ),
      region(['tool', 'side', 'q'], (view) => [
        findingsSection(scopeOf(view), sidesOf(view.tool), axisOf, view.q),
        programsSection(scopeOf(view), view.q),
        hooksSection(scopeOf(view), view.q),
      ]),
      note('A blue figure opens its rows. A dash is a figure that these transcripts do not record.'),
    ],
    evidenceOf: (view) => sidedEvidence(sidesOf(view.tool), view, (scope) => evidenceIn(scope, view)),
  };
}

import type { Analysis, Dimension } from '../../analyzer/analysis.ts';
import { ownersOf } from '../../analyzer/calls/hook-name.ts';
import { isProgramName } from '../../analyzer/calls/refused-words.ts';
import type { Comparison } from '../../analyzer/compare/comparison.ts';
import { currentAnalysis } from '../../analyzer/compare/upgrade.ts';
import { gateSummary } from '../../analyzer/gate/check.ts';
import type { Showing } from '../../analyzer/showing.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { plural } from '../../lib/text/printable.ts';
import { FORMATS, type FormatName } from '../../vendors/registry.ts';
import { type Checked, waysToAccept } from '../gate/checked.ts';
import { rehearsalNote } from '../phrases.ts';
import type { Reporter } from '../reporter.ts';
import { findingCards, gateCards } from './cards.ts';
import { type AnalysisData, type Banner, type OfTools, type Tool, toneOf } from './data.ts';
import { documentOf } from './document.ts';
import { frameOf, sideFrames } from './frame.ts';
import { pack } from './packed.ts';
import { analysisSummary } from './summary.ts';
import { largestFirst, programOf, type TakersOf, takersAmong, toolChoices, toolOfHook } from './tools.ts';

/** Later showings of a line are listed without the rows around them, which keeps the page of a long history small. */
const MAX_IN_CONTEXT = 1000;

type Owned = Showing & OfTools;

/** Those that printed a line, and the user's own, which may speak only through hooks. */
function programsIn({ lines, settings }: Analysis): string[] {
  const sources = lines.flatMap(({ channel, source }) => (channel === 'verb' ? source : []));
  return [...sources, ...settings.tools].map(programOf).filter(isProgramName);
}

function withTools({ lines, showings }: Analysis, takersOf: TakersOf): Owned[] {
  const sources = new Map(lines.map(({ id, source }) => [id, source]));
  return showings.map((showing) => {
    const programs = takersOf(ownersOf({ ...showing, source: sources.get(showing.line) ?? showing.source }));
    return { ...showing, tools: showing.by ? [...programs, toolOfHook(showing.by)] : programs };
  });
}

function toolsOf(showings: Owned[], programs: string[], own: string[]): Tool[] {
  const names = showings.flatMap(({ tools }) => tools);
  const counted = [...groupBy(names, (name) => name)].map(([name, { length }]) => ({
    name,
    count: length,
    size: plural(length, 'showing'),
  }));
  const offered = groupBy(largestFirst(counted), ({ name }) => (programs.includes(name) ? 'program' : 'hook'));
  return toolChoices(offered.get('program') ?? [], offered.get('hook') ?? [], own);
}

function packShowings(showings: Owned[]) {
  const counts = new Map<string, number>();
  const trimmed = showings.map((showing): Owned => {
    const count = (counts.get(showing.line) ?? 0) + 1;
    counts.set(showing.line, count);
    return count > MAX_IN_CONTEXT ? { ...showing, actions: undefined, printed: undefined } : showing;
  });
  return pack(trimmed);
}

function transcriptsIn({ totals, formats }: Analysis): string {
  const titles = Object.keys(formats).map((name) => FORMATS[name as FormatName]?.title ?? name);
  return `${plural(totals.files, 'transcript')}${titles.length > 0 ? ` (${titles.join(', ')})` : ''}`;
}

const conclusionBanner = ({ verdict, reasons }: Comparison): Banner => ({
  tone: toneOf(verdict),
  lead: `Conclusion: ${verdict}.`,
  text: reasons.join(' '),
});

function gateBanner(checked: Checked): Banner {
  const { gate } = checked;
  const ways = Object.values(waysToAccept(checked)).flatMap((way) => (way ? `${way.sentence} \`${way.command}\`` : []));
  return { tone: gate.passed ? 'good' : 'bad', lead: gateSummary(gate), text: [...gate.notes, ...ways].join(' ') };
}

/** The page of `analyze`, `compare` and `check`. */
export const htmlReport: Reporter = (given, { compared, checked } = {}) => {
  const analysis = currentAnalysis(given);
  const analyses = compared ? [currentAnalysis(compared.before), analysis] : [analysis];
  const programs = analyses.flatMap(programsIn);
  const takersOf = takersAmong(programs);
  const owned = analyses.map((each) => withTools(each, takersOf));
  const sides = sideFrames(analyses, compared?.names).map((frame, at) => {
    const [side = analysis, showings = []] = [analyses[at], owned[at]];
    return {
      ...frame,
      read: transcriptsIn(side),
      cards: checked ? gateCards(side, checked.gate, showings) : findingCards(side, showings),
      pickedCards: checked ? undefined : findingCards(side, showings, programs),
      lines: side.lines,
      showings: packShowings(showings),
      leftOut: pack(side.leftOut),
      sessions: (side.sessions ?? []).map(({ id, project, time, title }) => ({ id, project, time, title })),
      runs: compared?.runs?.[at],
    };
  }) as AnalysisData['sides'];
  const rehearsals = new Set(analyses.flatMap((each) => rehearsalNote(each) ?? []));
  return documentOf({
    kind: 'analysis',
    title: compared ? 'comparison' : checked ? 'check' : 'report',
    ...frameOf(analyses),
    summary: sides.map((side, at) => analysisSummary(side, owned[at] ?? [])),
    tools: toolsOf(owned.flat(), programs, analysis.settings.tools),
    banners: [
      ...(compared ? [conclusionBanner(compared.comparison)] : []),
      ...(checked ? [gateBanner(checked)] : []),
      ...[...rehearsals].map((text): Banner => ({ tone: 'plain', text })),
    ],
    sides,
    checked: checked !== undefined,
    breakdowns: Object.keys(analysis.breakdowns) as Dimension[],
    comparison: compared?.comparison,
  });
};

import type { Change } from '../../analyzer/compare/changes.ts';
import type { Comparison, Contrast } from '../../analyzer/compare/comparison.ts';
import type { TrialVerdict } from '../../analyzer/trial/result.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { breakdownSections, comparisonSection, contrastCells, gradeSection, mixSection } from '../compare-section.ts';
import { templateOf } from '../phrases.ts';
import type { TerminalOptions } from './report.ts';
import { blocks, Screen, type Style } from './screen.ts';

const MAX_SOURCES = 10;
const MAX_CHANGES = 8;
const WIDE = 125;

function changeRows({ kind, source, before, after }: Change, screen: Screen): string[] {
  const name = screen.fit(source, 24);
  const texts = [before, after].flatMap((line) => (line ? templateOf(line) : []));
  const room = screen.width - 12 - name.length;
  return texts.map((text, at) =>
    at === 0
      ? `${kind.padEnd(9)} ${screen.paint('cyan', name)}: ${screen.fit(text, room)}`
      : `${'->'.padStart(11 + name.length)} ${screen.fit(text, room)}`,
  );
}

function narrowTable(contrasts: Contrast[], screen: Screen): string {
  const head = ['repeats', 'unsat.', 'followed', 'like for like'];
  const cells = contrasts.map(contrastCells);
  const figures = cells.map((each) => [
    each.repeats,
    each.unsatisfiable,
    `${each.followed}\n${screen.paint('dim', each.rates)}`,
    `${each.difference}\n${screen.paint('dim', each.interval)}`,
  ]);
  const room = screen.roomBeside([head, ...figures]);
  // Large counts leave no room for a name beside them, so the sides go one above the other.
  const stacked =
    room < 12
      ? figures.map((row) => row.map((cell, at) => (at === 0 || at === 2 ? cell.replace(' -> ', '\n-> ') : cell)))
      : figures;
  const width = screen.roomBeside([head, ...stacked]);
  return screen.table(
    ['source', ...head],
    cells.map(({ name }, at) => [screen.fitTwoRows(name, width), ...(stacked[at] ?? [])]),
  );
}

function lineBlocks(comparison: Comparison, all: boolean, screen: Screen): (string | false)[] {
  const { overall, changes } = comparison;
  const [maxSources, maxChanges] = all ? [comparison.sources.length, changes.length] : [MAX_SOURCES, MAX_CHANGES];
  if (!overall.before && !overall.after) return [];
  if (!overall.before || !overall.after)
    return [screen.section(comparisonSection(comparison), maxSources + 1, 'add --all')];
  const differs = ({ before, after }: Contrast) => JSON.stringify(before) !== JSON.stringify(after);
  // A sound source that only one side has is told by its added or removed lines.
  const isTelling = ({ before, after }: Contrast) =>
    (before && after) || [before, after].some((side) => side && (side.unsatisfiable > 0 || side.repeat.longestRun > 1));
  const changed = all ? comparison.sources : comparison.sources.filter(differs).filter(isTelling);
  const sources = changed.slice(0, maxSources);
  const same = comparison.sources.filter((source) => !all && !differs(source)).map(({ name }) => oneLine(name));
  const table =
    screen.width >= WIDE
      ? screen.section(comparisonSection({ ...comparison, sources }), sources.length + 1)
      : `${screen.paint('bold', 'Before and after')}\n${narrowTable([...sources, overall], screen)}`;
  const left = [changed.length - sources.length, changes.length - maxChanges].some((count) => count > 0);
  return [
    [
      table,
      ...(same.length > 0 ? [screen.paint('dim', screen.fit(`Same figures: ${same.join(', ')}`, screen.width))] : []),
    ].join('\n'),
    changes
      .slice(0, maxChanges)
      .flatMap((change) => changeRows(change, screen))
      .join('\n'),
    left && screen.paint('dim', screen.paragraph('There are more sources or changed lines: add --all.')),
  ];
}

const STYLES: Record<TrialVerdict, Style> = { better: 'green', worse: 'red', 'not enough evidence': 'yellow' };

export const conclusionText = (label: string, verdict: TrialVerdict, reasons: string[], screen: Screen): string =>
  `${screen.paragraph(reasons.join(' '))}\n${screen.paint('bold', screen.paint(STYLES[verdict], `${label}: ${verdict}`))}`;

export function terminalComparison(
  comparison: Comparison,
  summary: string[],
  { all = false, ...look }: TerminalOptions,
): string {
  const screen = new Screen(look);
  const { verdict, outcomes } = comparison;
  // Beside a conclusion, the list of changed lines says enough about their mix.
  const mix = comparison.mix.filter(({ kind }) => kind !== 'line' || verdict === 'not enough evidence');
  return blocks([
    summary.map((text) => screen.paragraph(text)).join('\n'),
    outcomes && screen.section(gradeSection(outcomes)),
    ...lineBlocks(comparison, all, screen),
    mix.length > 0 && screen.section(mixSection(mix)),
    ...breakdownSections(comparison).map((section) =>
      screen.section(section, all ? section.rows.length : undefined, 'add --all'),
    ),
    conclusionText('Conclusion', verdict, comparison.reasons, screen),
  ]);
}

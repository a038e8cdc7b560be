import type { Change } from '../../analyzer/compare/changes.ts';
import type { Comparison, Contrast } from '../../analyzer/compare/comparison.ts';
import type { TrialVerdict } from '../../analyzer/trial/result.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { comparisonSection, contrastCells, mixSection, outcomeSection } from '../compare-section.ts';
import { blocks, type Look, Screen, type Style } from './screen.ts';

const MAX_SOURCES = 10;
const MAX_CHANGES = 8;
const WIDE = 125;

function changeRows({ kind, source, before, after }: Change, screen: Screen): string[] {
  const name = screen.fit(source, 24);
  const texts = [before, after].flatMap((line) => line?.text ?? []);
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

function lineBlocks(comparison: Comparison, screen: Screen): (string | false)[] {
  const { overall, changes } = comparison;
  if (!overall.before && !overall.after) return [];
  if (!overall.before || !overall.after) return [screen.section(comparisonSection(comparison), MAX_SOURCES + 1)];
  const differs = ({ before, after }: Contrast) => JSON.stringify(before) !== JSON.stringify(after);
  // A sound source that only one side has is told by its added or removed lines.
  const isTelling = ({ before, after }: Contrast) =>
    (before && after) || [before, after].some((side) => side && (side.unsatisfiable > 0 || side.repeat.longestRun > 1));
  const changed = comparison.sources.filter(differs).filter(isTelling);
  const sources = changed.slice(0, MAX_SOURCES);
  const same = comparison.sources.filter((source) => !differs(source)).map(({ name }) => oneLine(name));
  const table =
    screen.width >= WIDE
      ? screen.section(comparisonSection({ ...comparison, sources }))
      : `${screen.paint('bold', 'Before and after')}\n${narrowTable([...sources, overall], screen)}`;
  const left = [changed.length - sources.length, changes.length - MAX_CHANGES].some((count) => count > 0);
  return [
    [
      table,
      ...(same.length > 0 ? [screen.paint('dim', screen.fit(`Same figures: ${same.join(', ')}`, screen.width))] : []),
    ].join('\n'),
    changes
      .slice(0, MAX_CHANGES)
      .flatMap((change) => changeRows(change, screen))
      .join('\n'),
    left && screen.paint('dim', screen.paragraph('More sources or changed lines are in --json and -o report.html.')),
  ];
}

const STYLES: Record<TrialVerdict, Style> = { better: 'green', worse: 'red', 'not enough evidence': 'yellow' };

export const verdictText = (label: string, verdict: TrialVerdict, reasons: string[], screen: Screen): string =>
  `${screen.paragraph(reasons.join(' '))}\n${screen.paint('bold', screen.paint(STYLES[verdict], `${label}: ${verdict}`))}`;

export function terminalComparison(comparison: Comparison, look: Look = {}): string {
  const screen = new Screen(look);
  const { verdict, outcomes } = comparison;
  // Beside a verdict, the list of changed lines says enough about their mix.
  const mix = comparison.mix.filter(({ kind }) => kind !== 'line' || verdict === 'not enough evidence');
  return blocks([
    outcomes && screen.section(outcomeSection(outcomes)),
    ...lineBlocks(comparison, screen),
    mix.length > 0 && screen.section(mixSection(mix)),
    verdictText('Verdict', verdict, comparison.reasons, screen),
  ]);
}

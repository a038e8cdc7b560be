// The tables of an analysis.
import type { Analysis, Group, Line, Tally } from '../../analyzer/analysis.ts';
import { fraction, REPEAT_CAUTION, range } from '../../analyzer/figures.ts';
import { tally } from '../../analyzer/findings/tally.ts';
import { isPeriod } from '../../analyzer/periods.ts';
import type { Showing } from '../../analyzer/showing.ts';
import { VERDICT_NAMES, VERDICTS, type Verdict } from '../../analyzer/verdicts.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { clip, oneLine, plural } from '../../lib/text/printable.ts';
import { templateOf, verdictCounts } from '../phrases.ts';
import type { Section } from '../sections.ts';
import { findingsOverTime } from './finding.ts';

const NONE = '-';

/** Each range of showing numbers, by the last number in it. */
const NUMBERS = [
  { name: '1st', last: 1 },
  { name: '2nd', last: 2 },
  { name: '3rd', last: 3 },
  { name: '4th to 10th', last: 10 },
  { name: 'later', last: Number.POSITIVE_INFINITY },
];

/** Fewer judged showings leave a handful in each range. */
const MIN_FOR_CURVE = 10;

const RATE_HEAD = ['followed', '95% interval'];
const rateCells = ({ compliance, interval }: Tally) => [fraction(compliance), interval ? range(interval) : NONE];

/** Small samples have no intervals, and many lines no base rate. */
function withoutEmptyColumns(section: Section): Section {
  const { head, rows, texts = 1 } = section;
  const isKept = (_: string, at: number) => at < texts || rows.some((row) => row[at] !== NONE);
  return { ...section, head: head.filter(isKept), rows: rows.map((row) => row.filter(isKept)) };
}

/** The maintainer's lines, those shown most first, and conditional advice last. */
const ownLines = (lines: Line[]) =>
  lines
    .filter((line) => !line.boilerplate)
    .sort((a, b) => Number(a.conditional ?? false) - Number(b.conditional ?? false) || b.showings - a.showings);

/** The words of the table, for a reader who has not met them. */
function legendOf(lines: Line[]): string {
  const occurs = (verdict: Verdict) => verdict !== 'followed' && lines.some(({ verdicts }) => verdicts[verdict] > 0);
  return [
    ...(lines.some(({ baseRate }) => baseRate.of > 0)
      ? ['base rate: how often agents did the same without the line.']
      : []),
    ...VERDICT_NAMES.filter(occurs).map((verdict) => `${verdict}: ${VERDICTS[verdict].meaning}.`),
  ]
    .map((text) => text.replace(/^./, (letter) => letter.toUpperCase()))
    .join(' ');
}

function lineSection({ lines, showings }: Analysis): Section {
  const byLine = groupBy(showings, ({ line }) => line);
  const rows = ownLines(lines).map((line) => [
    line.id,
    clip(oneLine(line.source), 40),
    templateOf(line),
    String(line.showings),
    ...rateCells(line),
    fraction(line.baseRate),
    verdictCounts((byLine.get(line.id) ?? []).filter(({ verdict }) => verdict !== 'followed')).join(', ') || NONE,
  ]);
  const head = ['id', 'source', 'line', 'shown', ...RATE_HEAD, 'base rate', 'the rest'];
  return { title: 'By line', head, rows, note: legendOf(ownLines(lines)), texts: 3, stacked: true, limit: 8 };
}

const itemSection = ({ items = [] }: Analysis): Section => ({
  title: 'Suggestions in menus',
  head: ['suggestion', 'source', 'used'],
  rows: (items.some(({ shown }) => shown > 1) ? items : []).map(({ ask, source, shown, used }) => [
    oneLine(ask),
    clip(oneLine(source), 28),
    `${used} of ${shown}`,
  ]),
  texts: 2,
  limit: 6,
});

function channelSection({ channels, totals, showings }: Analysis): Section {
  const row = (group: Group) => [
    group.name,
    String(group.showings),
    (group.showings / totals.sessions).toFixed(1),
    fraction(group.compliance),
    group.compliance.of > 0 ? range(group.interval) : NONE,
    fraction(group.baseRate),
  ];
  const unjudged = verdictCounts(showings, { judged: false }).join(', ');
  return {
    title: 'By channel',
    head: ['channel', 'showings', 'per session', ...RATE_HEAD, 'base rate'],
    rows:
      showings.length > 0
        ? [...channels, ...(channels.length > 1 ? [{ ...totals, name: 'overall' }] : [])].map(row)
        : [],
    ...(unjudged && { note: `Not judged: ${unjudged}.` }),
  };
}

function numberSection({ showings, totals }: Analysis): Section {
  const groups = groupBy(showings, ({ number }) => NUMBERS.find(({ last }) => number <= last));
  const judged = NUMBERS.map((numbers) => ({ name: numbers.name, ...tally(groups.get(numbers) ?? []) })).filter(
    ({ compliance }) => compliance.of > 0,
  );
  return {
    title: 'By showing number',
    head: ['showing', ...RATE_HEAD],
    rows:
      judged.length > 1 && totals.compliance.of >= MIN_FOR_CURVE
        ? judged.map((group) => [group.name, ...rateCells(group)])
        : [],
    note: REPEAT_CAUTION,
  };
}

function groupSection(title: string, label: string, groups: Group[]): Section {
  const rows = groups.map((group) => [
    oneLine(group.name),
    String(group.showings),
    String(group.repeats ?? NONE),
    ...rateCells(group),
    fraction(group.baseRate),
  ]);
  return { title, head: [label, 'shown', 'repeats', ...RATE_HEAD, 'base rate'], rows };
}

/** Standing advice, one row for each program, so that it does not bury the maintainer's own lines. */
function boilerplateSection({ lines, showings }: Analysis): Section {
  const programs = new Map(
    lines.filter((line) => line.boilerplate).map(({ id, source }) => [id, source.split(' ')[0] ?? '']),
  );
  const named = ([program, some]: [string | undefined, Showing[]]) => ({
    name: `${program}, ${plural(new Set(some.map(({ line }) => line)).size, 'line')}`,
    ...tally(some),
  });
  const standing = showings.filter(({ line }) => programs.has(line));
  const groups = [...groupBy(standing, ({ line }) => programs.get(line))].map(named);
  return {
    ...groupSection(
      'Boilerplate from common tools',
      'program',
      groups.sort((a, b) => b.showings - a.showings),
    ),
    note: 'It counts in the totals. --source narrows them to your own tool.',
    limit: 4,
  };
}

export const breakdownSections = ({ breakdowns, findings = [] }: Analysis): Section[] =>
  Object.entries(breakdowns).flatMap(([by, groups]) => {
    const section = groupSection(`By ${by}`, by, groups);
    return isPeriod(by) ? [{ ...section, limit: groups.length }, findingsOverTime(findings, by)] : [section];
  });

export const lineTables = (analysis: Analysis): Section[] =>
  [
    ...[lineSection, itemSection, channelSection, numberSection, boilerplateSection].map((of) => of(analysis)),
    ...breakdownSections(analysis),
  ]
    .filter(({ rows }) => rows.length > 0)
    .map(withoutEmptyColumns);

// The tables that the terminal, Markdown and HTML reports share, as plain text.
import type { Analysis, Group, Line, Tally } from '../analyzer/analysis.ts';
import { fraction } from '../analyzer/figures.ts';
import { tally } from '../analyzer/findings/tally.ts';
import { groupBy } from '../lib/text/lists.ts';
import { clip, oneLine, plural } from '../lib/text/printable.ts';
import { ordinal, perSession, REPEAT_CAUTION, range, unjudged } from './phrases.ts';

export interface Section {
  title: string;
  head: string[];
  /** The first cell of each row may hold text from a transcript. */
  rows: string[][];
  note?: string;
}

const RATE_HEAD = ['followed', '95% interval', 'base rate'];
const rateCells = (group: Tally) => [
  fraction(group.compliance),
  group.compliance.of > 0 ? range(group.interval) : '-',
  fraction(group.baseRate),
];

function groupSection(title: string, label: string, groups: Group[]): Section {
  const rows = groups.map((group) => [oneLine(group.name), ...rateCells(group), unjudged(group)]);
  return { title, head: [label, ...RATE_HEAD, 'not judged'], rows };
}

/** The maintainer's lines, those shown most first, and conditional advice last. */
export const ownLines = ({ lines }: Analysis): Line[] =>
  lines
    .filter((line) => !line.boilerplate)
    .sort((a, b) => Number(a.conditional ?? false) - Number(b.conditional ?? false) || b.showings - a.showings);

export function channelSection(analysis: Analysis): Section {
  const groups = [...analysis.channels, { ...analysis.totals, name: 'overall' }];
  return {
    title: 'By channel',
    head: ['channel', 'showings', 'per session', ...RATE_HEAD],
    rows: groups.map((group) => [group.name, String(group.showings), perSession(group, analysis), ...rateCells(group)]),
    note: `Not judged: ${unjudged(analysis.totals)}. The base rate is how often the ask was done in like windows without the line.`,
  };
}

export function numberSection({ byShowingNumber }: Analysis): Section {
  return {
    title: 'By showing number',
    head: ['showing', 'followed', '95% interval', 'not judged'],
    rows: byShowingNumber.map((group) => [ordinal(group.name), ...rateCells(group).slice(0, 2), unjudged(group)]),
    note: REPEAT_CAUTION,
  };
}

/** Its first two cells hold text from a transcript. */
export function itemSection({ items = [] }: Analysis): Section {
  return {
    title: 'Suggestions in menus',
    head: ['suggestion', 'source', 'used'],
    rows: items.map(({ ask, source, shown, used }) => [oneLine(ask), clip(oneLine(source), 28), `${used} of ${shown}`]),
  };
}

/** Standing advice, one row for each program, so that it does not bury the maintainer's own lines. */
function boilerplateSection({ lines, showings }: Analysis): Section {
  const programs = new Map(
    lines.filter((line) => line.boilerplate).map(({ id, source }) => [id, source.split(' ')[0] ?? '']),
  );
  const groups = [
    ...groupBy(
      showings.filter(({ line }) => programs.has(line)),
      ({ line }) => programs.get(line),
    ),
  ].map(([program, some]) => ({
    name: `${program}, ${plural(new Set(some.map(({ line }) => line)).size, 'line')}`,
    ...tally(some),
  }));
  return {
    ...groupSection('Boilerplate from common tools', 'program', groups),
    note: 'It counts in the totals. --source narrows them to your own tool.',
  };
}

/** The boilerplate and each breakdown that was asked for, where they have rows. */
export function extraSections(analysis: Analysis): Section[] {
  const breakdowns = Object.entries(analysis.breakdowns).map(([by, groups]) => groupSection(`By ${by}`, by, groups));
  return [boilerplateSection(analysis), ...breakdowns].filter(({ rows }) => rows.length > 0);
}

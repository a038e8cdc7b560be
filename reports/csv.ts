import type { Showing } from '../analyzer/showing.ts';
import { printable } from '../lib/text/printable.ts';
import type { Reporter } from './reporter.ts';

const COLUMNS = [
  'line',
  'source',
  'channel',
  'verdict',
  'text',
  'following',
  'file',
  'row',
  'followingRow',
  'commandsBefore',
  'succeeded',
  'number',
  'run',
  'host',
  'session',
  'agent',
  'model',
  'time',
  'rehearsal',
  'why',
  'by',
] as const satisfies (keyof Showing)[];

export function cell(value: string | number | boolean | null | undefined): string {
  if (typeof value !== 'string') return String(value ?? '');
  // A spreadsheet runs a cell that starts like a formula, unless an apostrophe stands before it.
  const text = printable(value)
    .replace(/\s*\n\s*/g, ' | ')
    .replace(/^(?=\s*[=+\-@＝＋－＠]|\t)/, "'");
  return /[",;\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row for each showing. A comparison has both sides, told apart by a first column. */
export const csvReport: Reporter = (analysis, { compared } = {}) => {
  const rowsOf = (showings: Showing[], ...side: string[]) =>
    showings.map((showing) => [
      ...side,
      ...COLUMNS.map((column) => cell(showing[column] ?? (column === 'rehearsal' ? false : null))),
    ]);
  const rows = compared
    ? [['side', ...COLUMNS], ...rowsOf(compared.before.showings, 'before'), ...rowsOf(analysis.showings, 'after')]
    : [COLUMNS, ...rowsOf(analysis.showings)];
  return rows.map((row) => `${row.join(',')}\n`).join('');
};

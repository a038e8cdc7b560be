import type { Audit } from '../analyzer/audit/result.ts';
import type { Showing } from '../analyzer/showing.ts';
import { printable } from '../lib/text/printable.ts';
import type { ComparedAudit, Reporter } from './reporter.ts';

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
  'ahead',
] as const satisfies (keyof Showing)[];

/** These are absent from a showing where they are false. */
const FLAGS = ['rehearsal', 'ahead'];

type Value = string | number | boolean | null | undefined;

function cell(value: Value): string {
  if (typeof value !== 'string') return String(value ?? '');
  // A spreadsheet runs a cell that starts like a formula, unless an apostrophe stands before it.
  const text = printable(value)
    .replace(/\s*\n\s*/g, ' | ')
    .replace(/^(?=\s*[=+\-@＝＋－＠]|\t)/, "'");
  return /[",;\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const csvOf = (head: readonly string[], rows: Value[][]) =>
  [head, ...rows].map((row) => `${row.map(cell).join(',')}\n`).join('');

/** One row for each showing. A comparison has both sides, told apart by a first column. */
export const csvReport: Reporter = (analysis, { compared } = {}) => {
  const rowsOf = (showings: Showing[], ...side: string[]) =>
    showings.map((showing) => [
      ...side,
      ...COLUMNS.map((column) => showing[column] ?? (FLAGS.includes(column) ? false : null)),
    ]);
  if (!compared) return csvOf(COLUMNS, rowsOf(analysis.showings));
  const rows = [...rowsOf(compared.before.showings, 'before'), ...rowsOf(analysis.showings, 'after')];
  return csvOf(['side', ...COLUMNS], rows);
};

const FINDING_HEAD = 'finding kind subject file row session time call outcome worked taughtBy fix'.split(' ');
const FOLLOWED_HEAD = 'finding kind subject change before beforeOf after afterOf message'.split(' ');

/** One row for each showing, call or run of a hook that a finding counts. A comparison has one for each finding. */
export function auditCsv({ findings }: Audit, compared?: ComparedAudit): string {
  if (compared) {
    const rows = compared.comparison.findings.map(({ id, kind, subject, change, before, after, message }) => {
      return [id, kind, subject, change, before.sessions, before.of, after.sessions, after.of, message];
    });
    return csvOf(FOLLOWED_HEAD, rows);
  }
  const rows = findings.flatMap(({ id, kind, subject, fix, rows }) =>
    rows.map(({ file, row, session, time, call, outcome, next, taught }) => {
      const worked = next.find(({ note }) => note === 'worked')?.text;
      return [id, kind, subject, file, row, session, time, call, outcome, worked, taught?.path, fix];
    }),
  );
  return csvOf(FINDING_HEAD, rows);
}

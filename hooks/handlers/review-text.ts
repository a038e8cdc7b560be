import { clip } from '../../lib/text/printable.ts';

export interface Review {
  result: 'pass' | 'fail' | undefined;
  commit: string | undefined;
  /** What is wrong with it. A sound review has none. */
  faults: string[];
}

const rowsOf = (report: string) =>
  report.split(/\r?\n/).map((row) =>
    row
      .slice(0, 2000)
      .replace(/^(\s*)\* /, '$1- ')
      .replace(/[*`]/g, ''),
  );

const fieldRow = (name: string) => new RegExp(`^[\\s#>-]*(?:${name})\\s*(?::\\s*(.*))?$`, 'i');

/** The value of the last `name: value` row, whatever its case or Markdown. */
const fieldOf = (rows: string[], name: string): string | undefined =>
  rows.map((row) => fieldRow(name).exec(row)?.[1]?.trim()).findLast(Boolean);

/** High, medium or low, a fraction, or a percentage. */
export function confidenceIn(report: string): string | undefined {
  const stated = [
    ...report
      .replace(/[*`]/g, '')
      .matchAll(/\bconfidence(?: is|:| =)\s{0,4}(high|medium|low|\d{1,3} ?%|[01]?\.\d+|[01](?![\d/]))/gi),
  ];
  const value = stated.at(-1)?.[1]?.toLowerCase();
  return value && !(Number.parseFloat(value) > (value.endsWith('%') ? 100 : 1)) ? value : undefined;
}

export const statesResult = (report: string): boolean => fieldOf(rowsOf(report), 'verdict') !== undefined;

/** The list under `findings:`, with each item's further rows joined to it. Undefined without one. */
function findingsIn(rows: string[]): string[] | undefined {
  const at = rows.findLastIndex((row) => fieldRow('findings').test(row));
  if (at < 0) return undefined;
  const inline = fieldRow('findings')
    .exec(rows[at] ?? '')?.[1]
    ?.trim();
  const findings = inline ? [inline] : [];
  for (const row of rows.slice(at + 1)) {
    const item = /^\s?(?:-|\d+[.)])\s+(.*)/.exec(row)?.[1] ?? (/^none\b/i.test(row) ? row : undefined);
    if (fieldRow('verdict|result|commit|confidence').test(row)) break;
    if (item !== undefined) findings.push(item);
    else if (/^\s+\S/.test(row)) findings.push(`${findings.pop() ?? ''} ${row.trim().replace(/^- /, '')}`.trim());
    else if (row.trim()) break;
  }
  return findings.length > 0 ? findings.filter((finding) => !/^(?:none|\[\])\.?$/i.test(finding)) : undefined;
}

export function readReview(report: string): Review {
  const rows = rowsOf(report);
  const stated = /^(pass|fail)(?:ed)?\b(?!\s*(?:or|\||\/))/i.exec(
    fieldOf(rows, 'verdict') ?? fieldOf(rows, 'result') ?? '',
  );
  const result = stated?.[1]?.toLowerCase() as Review['result'];
  const commit = /^[0-9a-f]{7,64}\b/i.exec(fieldOf(rows, 'commit') ?? '')?.[0];
  const findings = findingsIn(rows);
  const isBlocker = (finding: string) =>
    /(?<!\b(?:no|non|not a)[ -])\bblock(?:er|ing)\b/i.test(finding.split(/:\d+\W*/)[0] ?? '') ||
    /:\d+\W+blocker\b|[[(]blocker[\])]/i.test(finding);
  const faults = [
    !result && 'it gives no result, pass or fail',
    !commit && 'it names no commit',
    !confidenceIn(report) && 'it states no confidence',
    !findings && 'it lists no findings, and does not say "none"',
    result === 'fail' && findings?.length === 0 && 'it fails without a finding',
    ...(findings ?? []).map((finding) => !/[\w)\]]:\d/.test(finding) && `"${clip(finding, 50)}" has no file and line`),
    result === 'pass' && findings?.some(isBlocker) && 'it passes with a blocker',
  ];
  return { result, commit, faults: faults.filter((fault) => typeof fault === 'string') };
}

import type { Audit, AuditFinding } from '../../analyzer/audit/result.ts';
import { placeOf } from '../../analyzer/figures.ts';
import { plural } from '../../lib/text/printable.ts';
import { code, folded, limited, MAX_ITEMS, prose, sentence, table } from '../markdown-parts.ts';
import { auditSections, NOTHING_TO_FIX, summary } from './tables.ts';

const MAX_PLACES = 3;

function item({ message, fix, rows }: AuditFinding, index: number): string {
  const places = rows.slice(0, MAX_PLACES).map((row) => code(placeOf(row), 300));
  const more = rows.length > MAX_PLACES ? ` and ${rows.length - MAX_PLACES} more` : '';
  const lead = `${index + 1}. `;
  const indent = ' '.repeat(lead.length);
  return `${lead}${sentence(message)}\n${indent}- Fix: ${sentence(fix)}\n${indent}- Rows: ${places.join(', ')}${more}`;
}

export function auditMarkdown(audit: Audit): string {
  const { findings, problems } = audit;
  const sections = auditSections(audit).map((section) => `### ${section.title}\n\n${table(section)}`);
  const listed = problems.map((problem) => `- ${code(placeOf(problem), 300)}: ${prose(problem.message)}`);
  const parts = [
    '## nextline audit',
    summary(audit),
    findings.length > 0 && `### What to fix\n\n${limited(findings.map(item), MAX_ITEMS)}`,
    findings.length === 0 && sections.length > 0 && NOTHING_TO_FIX,
    ...sections,
    problems.length > 0 && folded(`${plural(problems.length, 'problem')} in the input`, limited(listed, MAX_ITEMS)),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

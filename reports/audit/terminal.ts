import type { Audit, AuditFinding } from '../../analyzer/audit/result.ts';
import { inputNotes } from '../terminal/input.ts';
import { blocks, type Look, Screen } from '../terminal/screen.ts';
import { auditSections, NOTHING_TO_FIX, summary } from './tables.ts';

const MAX_FINDINGS = 8;
const MAX_ROWS = 10;

export interface AuditLook extends Look {
  /** The arguments that name the same transcripts, for the command that the report suggests. */
  paths?: string;
}

function findingsBlock(findings: AuditFinding[], screen: Screen): string {
  const items = findings.slice(0, MAX_FINDINGS).map(({ message, fix, rows }, index) => {
    const more = rows.length > 1 ? ` and ${rows.length - 1} more` : '';
    const place = rows[0] ? screen.place(rows[0], screen.width - 3 - more.length) : '';
    return [
      screen.paragraph(message, screen.paint('red', `${index + 1}. `)),
      screen.paint('dim', `   ${place}${more}`),
      screen.paragraph(`Fix: ${fix}`, '   '),
    ].join('\n');
  });
  const more = findings.length > MAX_FINDINGS ? [`And ${findings.length - MAX_FINDINGS} more: see -o audit.html.`] : [];
  return `${screen.paint('bold', 'What to fix')}\n${[...items, ...more].join('\n\n')}`;
}

export function auditTerminal(audit: Audit, { paths, ...look }: AuditLook = {}): string {
  const screen = new Screen(look);
  const sections = auditSections(audit).map((section) => screen.section(section, MAX_ROWS));
  const hasFindings = audit.findings.length > 0;
  const page = ['nextline audit', paths, '-o audit.html'].filter(Boolean).join(' ');
  return blocks([
    screen.paragraph(summary(audit)),
    hasFindings && findingsBlock(audit.findings, screen),
    !hasFindings && sections.length > 0 && screen.paint('green', screen.paragraph(NOTHING_TO_FIX)),
    ...sections,
    inputNotes(audit, screen),
    hasFindings && paths !== undefined && `To see the calls behind each finding:\n  ${page}`,
  ]);
}

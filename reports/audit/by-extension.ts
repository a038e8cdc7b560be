import { extname } from 'node:path';
import type { Audit } from '../../analyzer/audit/result.ts';
import { UserError } from '../../lib/text/user-error.ts';
import { auditPage } from '../html/audit.ts';
import { jsonPieces } from '../json.ts';
import { auditCsv } from './csv.ts';
import { auditMarkdown } from './markdown.ts';

type AuditReporter = (audit: Audit) => string;

const REPORTERS = new Map<string, AuditReporter>([
  ['.json', (audit) => [...jsonPieces(audit)].join('')],
  ['.md', auditMarkdown],
  ['.markdown', auditMarkdown],
  ['.csv', auditCsv],
  ['.html', auditPage],
  ['.htm', auditPage],
]);

export function auditReporterFor(file: string): AuditReporter {
  const reporter = REPORTERS.get(extname(file).toLowerCase());
  if (reporter) return reporter;
  throw new UserError(
    `Cannot write ${file}: its extension names no report format. End the name in .html, .md, .csv or .json.`,
  );
}

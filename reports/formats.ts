// The one table of report files: which extension names which format, and what each format can draw.
import { extname } from 'node:path';
import type { Audit } from '../analyzer/audit/result.ts';
import type { TrialResult } from '../analyzer/trial/result.ts';
import { UserError } from '../lib/text/user-error.ts';
import { auditCsv, csvReport } from './csv.ts';
import { junitReport } from './gate/junit.ts';
import { auditPage } from './html/audit.ts';
import { htmlReport } from './html/page.ts';
import { trialPage } from './html/trial.ts';
import { auditJson, jsonReport, jsonText } from './json.ts';
import { auditMarkdown, markdownReport } from './markdown.ts';
import type { ComparedAudit, Reporter } from './reporter.ts';
import { trialMarkdown } from './trial/markdown.ts';

/** The reporter for each kind of result. */
export interface Reporters {
  analysis: Reporter;
  check: Reporter;
  audit: (audit: Audit, compared?: ComparedAudit) => string;
  trial: (result: TrialResult) => string;
}

interface Format extends Partial<Reporters> {
  name: string;
  extensions: [usual: string, ...others: string[]];
  /** It shows the rows around each showing, which the analysis must then keep. */
  evidence?: true;
}

const ofLines = (reporter: Reporter) => ({ analysis: reporter, check: reporter });

const FORMATS: Format[] = [
  {
    name: 'HTML',
    extensions: ['.html', '.htm'],
    ...ofLines(htmlReport),
    audit: auditPage,
    trial: trialPage,
    evidence: true,
  },
  {
    name: 'Markdown',
    extensions: ['.md', '.markdown'],
    ...ofLines(markdownReport),
    audit: auditMarkdown,
    trial: trialMarkdown,
  },
  { name: 'CSV', extensions: ['.csv'], ...ofLines(csvReport), audit: auditCsv },
  { name: 'JUnit', extensions: ['.xml'], check: junitReport },
  { name: 'JSON', extensions: ['.json'], ...ofLines(jsonReport), audit: auditJson, trial: jsonText },
];

const formatOf = (file: string) => FORMATS.find(({ extensions }) => extensions.includes(extname(file).toLowerCase()));

export const showsEvidence = (file: string): boolean => formatOf(file)?.evidence === true;

export function reporterFor<Kind extends keyof Reporters>(file: string, kind: Kind): Reporters[Kind] {
  const format = formatOf(file);
  const reporter = format?.[kind];
  if (reporter) return reporter as Reporters[Kind];
  const cause = format ? `this command writes no ${format.name}` : 'its extension names no report format';
  const usual = FORMATS.flatMap((each) => (each[kind] ? each.extensions[0] : []));
  throw new UserError(
    `Cannot write ${file}: ${cause}. End the name in ${usual.slice(0, -1).join(', ')} or ${usual.at(-1)}.`,
  );
}

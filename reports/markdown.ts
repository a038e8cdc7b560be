// Markdown is made to be published, so each reporter here first takes out prompts and home paths.
import type { Analysis, Problem } from '../analyzer/analysis.ts';
import type { Audit } from '../analyzer/audit/result.ts';
import type { Comparison } from '../analyzer/compare/comparison.ts';
import { placeOf } from '../analyzer/figures.ts';
import { plural } from '../lib/text/printable.ts';
import { comparisonSections, sideSummaries } from './compare-section.ts';
import { gateMarkdown } from './gate/markdown.ts';
import { code, folded, limited, MAX_ITEMS, MAX_ROWS, prose, sentence, table } from './markdown-parts.ts';
import { reportOfAnalysis } from './model/analysis.ts';
import { reportOfAudit } from './model/audit.ts';
import { reportOfAuditComparison } from './model/audit-comparison.ts';
import type { Report, ShownFinding } from './model/report.ts';
import { templateOf } from './phrases.ts';
import type { ComparedAudit, Reporter } from './reporter.ts';
import type { Section } from './sections.ts';
import { published } from './share.ts';

type Part = string | false | undefined;

const joined = (parts: Part[]) => `${parts.filter(Boolean).join('\n\n')}\n`;

function item({ id, message, quote, fix, cost, place, moreRows }: ShownFinding, at: number): string {
  const lead = `${at + 1}. `;
  const details = [
    quote && `Line: ${code(quote)}`,
    `Fix: ${sentence(fix)}`,
    `${code(id)}: ${cost}`,
    place && `At ${code(placeOf(place), 300)}${moreRows > 0 ? ` and ${moreRows} more` : ''}`,
  ];
  return [lead + sentence(message), ...details.filter(Boolean)].join(`\n${' '.repeat(lead.length)}- `);
}

function findingsPart({ findings, none }: Report): Part[] {
  if (findings.length === 0) return [none?.text];
  const way = `${code('nextline explain <id>')} shows the rows behind a finding.`;
  return ['### What to fix', limited(findings.map(item), MAX_ITEMS), way];
}

function problemsPart(problems: Problem[]): Part {
  const items = problems.map((problem) => `- ${code(placeOf(problem), 300)}: ${prose(problem.message)}`);
  return items.length > 0 && folded(`${plural(items.length, 'problem')} in the input`, limited(items, MAX_ITEMS));
}

const summaryPart = ({ summary, warning }: Report): Part[] => [sentence(summary.join(' ')), warning];

/** Below findings, the tables are folded away. With none, they are what the report has to say. */
function figuresPart({ notes, advice = [], sections, problems }: Report, isFolded: boolean): Part[] {
  const draw = (section: Section) =>
    isFolded ? folded(section.title, table(section)) : `### ${section.title}\n\n${table(section)}`;
  return [
    ...notes.map(({ text }) => sentence(text)),
    advice.map((text) => `- ${sentence(text)}`).join('\n'),
    ...sections.map(draw),
    problemsPart(problems),
  ];
}

const markdownOf = (report: Report): string =>
  joined([
    `## ${report.title}`,
    ...summaryPart(report),
    ...findingsPart(report),
    ...figuresPart(report, report.findings.length > 0),
  ]);

function comparisonMarkdown(before: Analysis, after: Analysis, comparison: Comparison): string {
  const changes = comparison.changes.map(({ kind, source, before: old, after: fresh }) => {
    const texts = [old, fresh].flatMap((line) => (line ? code(templateOf(line)) : []));
    return `- ${kind}, from ${code(source)}: ${texts.join(' is now ')}`;
  });
  // The last row may be the overall one, so a long table is cut before it.
  const tables = comparisonSections(comparison).map(({ rows, ...section }) => {
    const kept = [...rows.slice(0, -1).slice(0, MAX_ROWS - 1), ...rows.slice(-1)];
    const cut =
      kept.length < rows.length ? `\n\nAnd ${rows.length - kept.length} more: see the HTML or JSON report.` : '';
    return `### ${section.title}\n\n${table({ ...section, rows: kept })}${cut}`;
  });
  return joined([
    '## nextline compare',
    sentence(sideSummaries(before, after).join(' ')),
    ...tables,
    limited(changes, MAX_ROWS),
    `**Conclusion: ${comparison.verdict}.** ${comparison.reasons.map(sentence).join(' ')}`,
    problemsPart([...before.problems, ...after.problems]),
  ]);
}

export const markdownReport: Reporter = (given, extras = {}) => {
  const { analysis, compared, checked } = published({ analysis: given, ...extras });
  if (compared) return comparisonMarkdown(compared.before, analysis, compared.comparison);
  // A stand-in's rates say nothing.
  if (checked && analysis.totals.rehearsed === analysis.totals.showings) return joined([gateMarkdown(checked)]);
  const report = reportOfAnalysis(analysis);
  return checked
    ? joined([gateMarkdown(checked), ...summaryPart(report), ...figuresPart(report, true)])
    : markdownOf(report);
};

export function auditMarkdown(given: Audit, extra?: ComparedAudit): string {
  const [audit, compared] = published([given, extra] as const);
  return markdownOf(compared ? reportOfAuditComparison(audit, compared) : reportOfAudit(audit));
}

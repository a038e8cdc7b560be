import type { Analysis } from '../analyzer/analysis.ts';
import type { Comparison } from '../analyzer/compare/comparison.ts';
import { fraction, placeOf, repeatOf } from '../analyzer/figures.ts';
import { findingsOf } from '../analyzer/findings/findings.ts';
import { plural } from '../lib/text/printable.ts';
import { comparisonSections } from './compare-section.ts';
import { gateMarkdown } from './gate/markdown.ts';
import { code, folded, limited, MAX_ITEMS, MAX_ROWS, prose, sentence, table } from './markdown-parts.ts';
import { idsOf, POINT_TO_AUDIT, range, rehearsalNote, unjudged, whatWasRead } from './phrases.ts';
import type { Reporter } from './reporter.ts';
import { channelSection, extraSections, itemSection, numberSection, ownLines } from './sections.ts';

function comparisonPart(comparison: Comparison): string[] {
  const changes = comparison.changes.map(({ kind, source, before, after }) => {
    const texts = [before, after].flatMap((line) => (line ? code(line.text) : []));
    return `- ${kind}, from ${code(source)}: ${texts.join(' is now ')}`;
  });
  // The last row may be the overall one, so a long table is cut before it.
  const tables = comparisonSections(comparison).map(({ rows, ...section }) => {
    const kept = [...rows.slice(0, -1).slice(0, MAX_ROWS - 1), ...rows.slice(-1)];
    const cut =
      kept.length < rows.length ? `\n\nAnd ${rows.length - kept.length} more: see the HTML or JSON report.` : '';
    return `### ${section.title}\n\n${table({ ...section, rows: kept })}${cut}`;
  });
  return [
    '## nextline: before and after',
    ...tables,
    limited(changes, MAX_ROWS),
    `**Verdict: ${comparison.verdict}.** ${comparison.reasons.map(sentence).join(' ')}`,
  ];
}

function findingsPart(analysis: Analysis): string[] {
  const items = findingsOf(analysis).map(({ message, line, lines, sessions, place, fix }) =>
    [
      `1. ${sentence(message)}`,
      code(line.text),
      `Try: ${fix}`,
      `${plural(sessions, 'session')}. Start at ${code(placeOf(place), 300)}, or run ${code(`nextline explain ${idsOf(lines)}${analysis.settings.hints ? ' --hints' : ''}`, 300)}.`,
    ].join('\n   '),
  );
  const none = analysis.lines.length > 0 ? 'Nothing to fix.' : `${POINT_TO_AUDIT} ${code('nextline audit')}.`;
  return ['## nextline: what to fix', limited(items, MAX_ITEMS) || none];
}

function figuresPart(analysis: Analysis): string[] {
  if (analysis.lines.length === 0) return [];
  const rows = ownLines(analysis).map((line) => [
    line.id,
    line.source,
    line.text,
    fraction(line.compliance),
    range(line.interval),
    fraction(line.baseRate),
    repeatOf(line.repeat),
    unjudged(line),
  ]);
  const items = itemSection(analysis);
  const head = ['id', 'source', 'line', 'followed', '95% interval', 'base rate', 'repeats', 'not judged'];
  return [
    table(channelSection(analysis)),
    folded('By line', table({ title: '', head, rows }, 3)),
    ...(items.rows.length > 0 ? [folded(items.title, table(items, 2))] : []),
    ...[numberSection(analysis), ...extraSections(analysis)].map((section) => folded(section.title, table(section))),
  ];
}

export const markdownReport: Reporter = (analysis, { compared, checked } = {}) => {
  const problems = [...(compared?.before.problems ?? []), ...analysis.problems].map(
    (problem) => `- ${code(placeOf(problem), 300)} ${prose(problem.message)}`,
  );
  const parts = compared
    ? comparisonPart(compared.comparison)
    : [
        ...(checked ? [gateMarkdown(checked)] : findingsPart(analysis)),
        whatWasRead(analysis),
        rehearsalNote(analysis) ?? '',
        ...figuresPart(analysis),
      ];
  if (problems.length > 0)
    parts.push(folded(`Problems in the input: ${problems.length}`, limited(problems, MAX_ITEMS)));
  return `${parts.filter(Boolean).join('\n\n')}\n`;
};

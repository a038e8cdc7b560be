import type { Analysis } from '../analyzer/analysis.ts';
import type { Comparison } from '../analyzer/compare/comparison.ts';
import { fraction, placeOf, repeatOf } from '../analyzer/figures.ts';
import { findingsOf } from '../analyzer/findings/findings.ts';
import { gateSummary } from '../analyzer/gate/check.ts';
import { comparisonSection } from './compare-section.ts';
import { code, folded, limited, MAX_ITEMS, MAX_ROWS, prose, sentence, table } from './markdown-parts.ts';
import { range, rehearsalNote, unjudged, whatWasRead } from './phrases.ts';
import type { Extras, Reporter } from './reporter.ts';
import { channelSection, extraSections, numberSection, ownLines } from './sections.ts';

function gatePart({ gate, accept }: NonNullable<Extras['checked']>): string[] {
  const items = (...statuses: string[]) =>
    gate.outcomes
      .filter(({ status }) => statuses.includes(status))
      .map(
        ({ message, text, place, fix }) =>
          `- ${sentence(message)}\n  ${code(text)} at ${code(placeOf(place), 300)}\n  Try: ${fix}`,
      );
  const excused = items('known', 'exempt');
  return [
    `## nextline: ${gateSummary(gate)}`,
    limited(items('failed'), MAX_ITEMS),
    !gate.passed && accept ? `To accept these as they are: ${code(accept, 2000)}` : '',
    ...gate.notes.slice(0, MAX_ITEMS).map(sentence),
    excused.length > 0 ? folded('Known and exempt', limited(excused, MAX_ITEMS)) : '',
  ];
}

function comparisonPart(comparison: Comparison): string[] {
  const changes = comparison.changes.map(({ kind, source, before, after }) => {
    const texts = [before, after].flatMap((line) => (line ? code(line.text) : []));
    return `- ${kind}, from ${code(source)}: ${texts.join(' is now ')}`;
  });
  const { rows, ...section } = comparisonSection(comparison);
  return [
    '## nextline: before and after',
    table({ ...section, rows: [...rows.slice(0, -1).slice(0, MAX_ROWS - 1), ...rows.slice(-1)] }),
    limited(changes, MAX_ROWS),
    `**Verdict: ${comparison.verdict}.** ${comparison.reasons.map(sentence).join(' ')}`,
  ];
}

function findingsPart(analysis: Analysis): string[] {
  const items = findingsOf(analysis).map(
    (finding) =>
      `1. ${sentence(finding.sentence)}\n   ${code(finding.line.text)} at ${code(placeOf(finding.place), 300)}\n   Try: ${finding.fix}`,
  );
  const none = analysis.lines.length > 0 ? 'Nothing to fix.' : '';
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
  const head = ['id', 'source', 'line', 'followed', '95% interval', 'base rate', 'repeats', 'not judged'];
  return [
    table(channelSection(analysis)),
    folded('By line', table({ title: '', head, rows }, 3)),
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
        ...(checked ? gatePart(checked) : findingsPart(analysis)),
        whatWasRead(analysis),
        rehearsalNote(analysis) ?? '',
        ...figuresPart(analysis),
      ];
  if (problems.length > 0)
    parts.push(folded(`Problems in the input: ${problems.length}`, limited(problems, MAX_ITEMS)));
  return `${parts.filter(Boolean).join('\n\n')}\n`;
};

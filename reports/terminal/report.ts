import type { Analysis } from '../../analyzer/analysis.ts';
import type { Audit } from '../../analyzer/audit/result.ts';
import { plural } from '../../lib/text/printable.ts';
import { reportOfAnalysis } from '../model/analysis.ts';
import { reportOfAudit } from '../model/audit.ts';
import { FIRST_FINDINGS } from '../model/finding.ts';
import type { Note, Report, ShownFinding } from '../model/report.ts';
import type { Section } from '../sections.ts';
import { inputNotes } from './input.ts';
import { blocks, type Look, Screen } from './screen.ts';

export interface TerminalOptions extends Look {
  /** Every finding, what was set aside, and whole tables. */
  all?: boolean;
}

const SEE_ALL = 'add --all';

function findingBlock(finding: ShownFinding, number: number, fix: string, screen: Screen): string {
  const { id, message, quote, cost, place, moreRows } = finding;
  const lead = `${number}. `;
  const indent = ' '.repeat(lead.length);
  const room = screen.width - indent.length;
  const more = moreRows > 0 ? ` and ${moreRows} more` : '';
  return [
    screen.paragraph(message, screen.paint('red', lead)),
    quote && `${indent}Line: ${screen.paint('cyan', screen.fit(quote, room - 6))}`,
    screen.paragraph(`Fix: ${fix}`, indent),
    screen.paragraph(cost, `${indent}${screen.paint('bold', id)}  `),
    place && screen.paint('dim', indent + screen.place(place, room - more.length) + more),
  ]
    .filter(Boolean)
    .join('\n');
}

function findingsBlock({ findings, none }: Report, all: boolean, screen: Screen): string | undefined {
  if (findings.length === 0)
    return none && screen.paint(none.isClear ? 'green' : 'yellow', screen.paragraph(none.text));
  const shown = all ? findings : findings.slice(0, FIRST_FINDINGS);
  const items = shown.map((finding, at) => {
    const first = shown.findIndex(({ fix }) => fix === finding.fix);
    return findingBlock(finding, at + 1, first < at ? `as for ${first + 1}.` : finding.fix, screen);
  });
  const rest = findings.length - shown.length;
  const more = rest > 0 ? [`And ${plural(rest, 'more finding')}: ${SEE_ALL}.`] : [];
  return `${screen.paint('bold', 'What to fix')}\n${[...items, ...more].join('\n\n')}`;
}

export function terminalOf(report: Report, { all = false, ...look }: TerminalOptions = {}): string {
  const screen = new Screen(look);
  const { summary, warning, notes, advice = [], sections } = report;
  const table = (section: Section) => screen.section(section, all ? section.rows.length : section.limit, SEE_ALL);
  const noteBlocks = ({ text, more, list }: Note) => {
    if (list && all) return [screen.paragraph(text), table(list)];
    const way = list ? 'Add --all to list them.' : more;
    return [screen.paragraph(way ? `${text} ${way}` : text)];
  };
  return blocks([
    summary.map((text) => screen.paragraph(text)).join('\n'),
    warning && screen.paint('yellow', screen.paragraph(warning)),
    findingsBlock(report, all, screen),
    ...notes.flatMap(noteBlocks),
    advice.map((text) => screen.paragraph(text, '- ')).join('\n'),
    ...sections.map(table),
    inputNotes(report, screen),
  ]);
}

export const terminalReport = (analysis: Analysis, options?: TerminalOptions): string =>
  terminalOf(reportOfAnalysis(analysis), options);

export const auditTerminal = (audit: Audit, options?: TerminalOptions): string =>
  terminalOf(reportOfAudit(audit), options);

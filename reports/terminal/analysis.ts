import type { Analysis, Line } from '../../analyzer/analysis.ts';
import { fraction } from '../../analyzer/figures.ts';
import { findingsOf, type LineFinding } from '../../analyzer/findings/findings.ts';
import { plural } from '../../lib/text/printable.ts';
import {
  idsOf,
  NOTHING_TO_FIX,
  ordinal,
  POINT_TO_AUDIT,
  REPEAT_CAUTION,
  range,
  rehearsalNote,
  TOO_FEW,
  verdictCounts,
  whatWasRead,
} from '../phrases.ts';
import { channelSection, extraSections, itemSection, numberSection, ownLines } from '../sections.ts';
import { inputNotes } from './input.ts';
import { blocks, type Look, Screen } from './screen.ts';

const MAX_FINDINGS = 6;
const MAX_LINES = 12;
const WIDE = 130;

export interface TerminalOptions extends Look {
  /** The arguments that name the same transcripts, for the command that the report suggests. */
  paths?: string;
  /** As `paths`, without the flags that `audit` does not take. */
  auditPaths?: string;
  /** For a report without lines: false where the caller knows that `--hints` would find none. */
  hintsWouldFind?: boolean;
}

function allLines(ids: string[], { width }: Screen): string {
  const room = Math.max(1, Math.floor((width - 30) / 9));
  return `   ${ids.length} lines: ${idsOf(ids, room)}${ids.length > room ? ` and ${ids.length - room} more` : ''}`;
}

function findingsBlock(findings: LineFinding[], screen: Screen): string {
  if (findings.length === 0) return screen.paint('green', screen.paragraph(NOTHING_TO_FIX));
  const firstWith = (fix: string) => findings.findIndex((finding) => finding.fix === fix);
  const items = findings.slice(0, MAX_FINDINGS).map(({ message, line, lines, sessions, fix, place }, index) => {
    const reach = `   ${plural(sessions, 'session')}, from `;
    return [
      screen.paragraph(message, screen.paint('red', `${index + 1}. `)),
      screen.paint('dim', `   ${line.id}  ${screen.fit(line.text, screen.width - 13)}`),
      ...(lines.length > 1 ? [screen.paint('dim', allLines(lines, screen))] : []),
      screen.paint('dim', reach + screen.place(place, screen.width - reach.length)),
      screen.paragraph(`Try: ${firstWith(fix) < index ? `as for ${firstWith(fix) + 1}.` : fix}`, '   '),
    ].join('\n');
  });
  const more =
    findings.length > MAX_FINDINGS ? [`And ${findings.length - MAX_FINDINGS} more: see --json or -o report.html.`] : [];
  return `${screen.paint('bold', 'What to fix')}\n${[...items, ...more].join('\n\n')}`;
}

/** A command is never wrapped, so that it can be copied. */
function command(start: string, { paths = '<paths>' }: TerminalOptions, screen: Screen): string {
  const whole = `  nextline ${start} ${paths}`.trimEnd();
  return whole.length < screen.width ? whole : `  nextline ${start} <paths>`;
}

function linesBlock(all: Line[], screen: Screen): string {
  const lines = all.slice(0, MAX_LINES);
  const isWide = screen.width >= WIDE;
  const dim = (text: string) => screen.paint('dim', text);
  const head = isWide
    ? ['id', 'source', 'followed', '95% interval', 'base rate', 'other verdicts']
    : ['followed', 'base rate', 'other verdicts'];
  const figures = lines.map((line) => {
    const interval = line.compliance.of > 0 ? range(line.interval) : '';
    const others = verdictCounts(line, (verdict) => verdict !== 'followed').join('\n');
    return isWide
      ? [
          dim(line.id),
          screen.fit(line.source, 24),
          fraction(line.compliance),
          dim(interval),
          fraction(line.baseRate),
          others,
        ]
      : [`${fraction(line.compliance)}\n${dim(interval)}`, fraction(line.baseRate), others];
  });
  const room = screen.roomBeside([head, ...figures]);
  const textOf = (line: Line) => {
    const text = screen.fit(line.text, room);
    return isWide
      ? text
      : `${dim(line.id)} ${screen.paint('cyan', screen.fit(line.source, Math.max(4, room - 9)))}\n${text}`;
  };
  const at = isWide ? 2 : 0;
  const rows = lines.map((line, index) => (figures[index] ?? []).toSpliced(at, 0, textOf(line)));
  const more = all.length > MAX_LINES ? [dim(`And ${all.length - MAX_LINES} more: see --json or -o report.html.`)] : [];
  return [screen.paint('bold', 'By line'), screen.table(head.toSpliced(at, 0, 'line'), rows), ...more].join('\n');
}

/** A table once there are intervals to show, and until then a few rows of text. */
function numbersBlock(analysis: Analysis, screen: Screen): string | false {
  const groups = analysis.byShowingNumber.filter(({ compliance }) => compliance.of > 0);
  if (groups.length < 2) return false;
  if (groups.some(({ interval }) => interval)) return screen.section(numberSection(analysis));
  const cells = groups.map(({ name, compliance }) => `${ordinal(name)}: ${fraction(compliance)}`);
  const width = Math.max(...cells.map((cell) => cell.length)) + 2;
  const perRow = Math.max(1, Math.floor((screen.width + 2) / width));
  const rows = cells.flatMap((_, at) =>
    at % perRow === 0
      ? cells
          .slice(at, at + perRow)
          .map((cell) => cell.padEnd(width))
          .join('')
          .trimEnd()
      : [],
  );
  return [
    `${screen.paint('bold', 'By showing number')} (${TOO_FEW})`,
    ...rows,
    screen.paint('dim', screen.paragraph(REPEAT_CAUTION)),
  ].join('\n');
}

function whatToTry({ settings }: Analysis, hintsWouldFind: boolean | undefined): string[] {
  const narrowed = settings.since || settings.until || settings.sources.length > 0;
  return [
    ...(settings.hints || hintsWouldFind === false
      ? []
      : ['Add --hints to measure other guidance, such as "hint:" or "Run `x`".']),
    ...(narrowed ? ['Drop --since, --until or --source, which narrowed this run.'] : []),
    'If your tool words its advice another way, name its marker: --marker "then:".',
    'To see what the agent was shown, run nextline timeline <file>.',
  ];
}

export function terminalReport(analysis: Analysis, options: TerminalOptions = {}): string {
  const screen = new Screen(options);
  const read = screen.paragraph(whatWasRead(analysis));
  const auditOptions = { paths: options.auditPaths ?? options.paths };
  const audit = `${screen.paragraph(`${POINT_TO_AUDIT}:`)}\n${command('audit', auditOptions, screen)}`;
  if (analysis.lines.length === 0) {
    const meaning = screen.paragraph(
      'A line is "next:", "next step:" or "next steps:" at the start of a row that a command or hook printed.',
    );
    const tries = whatToTry(analysis, options.hintsWouldFind).map((text) => screen.paragraph(text, '- '));
    return blocks([`${read}\n${meaning}`, audit, tries.join('\n'), inputNotes(analysis, screen)]);
  }
  const findings = findingsOf(analysis);
  const lines = ownLines(analysis);
  const rehearsal = rehearsalNote(analysis);
  const items = itemSection(analysis);
  const example = (findings[0]?.line ?? lines[0] ?? analysis.lines[0])?.id;
  const way = screen.paragraph('The rows behind a line, by its id (or add -o report.html):');
  return blocks([
    read,
    rehearsal && screen.paint('yellow', screen.paragraph(rehearsal)),
    findingsBlock(findings, screen),
    findings.length === 0 && !rehearsal && audit,
    `${way}\n${command(`explain ${example}`, options, screen)}`,
    lines.length > 0 && linesBlock(lines, screen),
    items.rows.length > 0 && screen.section(items, MAX_LINES),
    screen.section(channelSection(analysis)),
    numbersBlock(analysis, screen),
    ...extraSections(analysis).map((section) => screen.section(section)),
    inputNotes(analysis, screen),
  ]);
}

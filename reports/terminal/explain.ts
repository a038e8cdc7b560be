import type { Analysis, Line, ReportedFinding } from '../../analyzer/analysis.ts';
import type { Audit } from '../../analyzer/audit/result.ts';
import { fraction, placeOf, range, repeatOf } from '../../analyzer/figures.ts';
import type { Finding, FindingRow, SetAside } from '../../analyzer/finding.ts';
import { findingOf, speaker } from '../../analyzer/findings/findings.ts';
import { KINDS } from '../../analyzer/findings/kinds.ts';
import { periodOf } from '../../analyzer/periods.ts';
import type { Showing, WindowAction } from '../../analyzer/showing.ts';
import { isJudged } from '../../analyzer/verdicts.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { oneLine, plural } from '../../lib/text/printable.ts';
import { costOf, whySetAside } from '../model/finding.ts';
import { filterNote, leftOutNote } from '../model/notes.ts';
import { askOf, onOneRow, rehearsalNote, templateOf, verdictCounts } from '../phrases.ts';
import { inputNotes } from './input.ts';
import type { TerminalOptions } from './report.ts';
import { blocks, type Look, Screen } from './screen.ts';

const label = (name: string) => `  ${name}`.padEnd(12);
const rowList = (rows: number[]) => (rows.length > 0 ? rows.join(', ') : 'none');

/** The latest rows of a finding that are shown unless all are asked for. */
const MAX_ROWS = 20;

/** One entry of a block: its name once, and each item on a row of its own. */
const listed = (name: string, items: (string | null | false | undefined)[], screen: Screen) =>
  items.flatMap((item) => item || []).map((item, at) => screen.paragraph(item, label(at === 0 ? name : '')));

const brief = (text: string, screen: Screen) => screen.fit(text, 2 * (screen.width - 30));

const actionRows = (actions: WindowAction[], screen: Screen) =>
  actions.map(({ row, text, note }) => `row ${row}${note && `, ${note}`}: ${brief(text, screen)}`);

function lineBlock(line: Line, showings: Showing[], screen: Screen): string {
  const { repeat, evidence, unsatisfiable } = line;
  const rows = [
    screen.paragraph(
      `${speaker(line)} printed it ${plural(line.showings, 'time')}: ${verdictCounts(showings).join(', ')}.`,
      screen.paint('bold', `${line.id}  `),
    ),
    ...listed('template', [line.template !== line.text && templateOf(line)], screen),
    screen.paragraph(
      `${fraction(line.compliance)}; 95% interval: ${range(line.interval)}; base rate: ${fraction(line.baseRate)}`,
      label('followed'),
    ),
    screen.paragraph(
      `${repeatOf(repeat)}, ${repeat.longestRun} in a row, ${repeat.stale} after it was done, from`,
      label('repeats'),
    ),
    label('') + placeOf(evidence.repeat),
  ];
  const kind = line.boilerplate ? "a common tool's boilerplate" : line.conditional && 'conditional advice';
  if (kind) rows.push(screen.paragraph(`It is ${kind}, so it makes no finding and fails no gate.`, label('note')));
  if (unsatisfiable) {
    rows.push(
      screen.paragraph(`${unsatisfiable.reason}: ${findingOf(unsatisfiable.reason, line).sentence}`, label('blame')),
    );
    for (const place of evidence.unsatisfiable?.places ?? []) rows.push(label('') + placeOf(place));
  }
  return rows.join('\n');
}

/** A saved report keeps only the one call that followed. */
function whatFollowed({ actions, following, followingRow }: Showing): WindowAction[] {
  return actions ?? (following && followingRow ? [{ row: followingRow, text: following, note: '' }] : []);
}

function showingBlock(showing: Showing, screen: Screen): string {
  const { verdict, ahead, asks, actions, likeWindows, printed, why, succeeded, followingRow } = showing;
  const style = verdict === 'followed' || ahead ? 'green' : isJudged(verdict) ? 'red' : 'yellow';
  const askRows = asks.map((ask) => askOf({ ...ask, text: oneLine(ask.text) }));
  const followed = actionRows(whatFollowed(showing), screen);
  const failure = succeeded === false ? ` The call at row ${followingRow} failed.` : '';
  const baseRate =
    likeWindows &&
    `Without the line, the ask was done after rows: ${rowList(likeWindows.followed)}. Not done after: ${rowList(likeWindows.not)}.`;
  return [
    screen.paint('bold', placeOf(showing)),
    ...listed('call', [printed?.call && brief(printed.call, screen)], screen),
    ...listed('line', showing.text.split('\n').map(oneLine), screen),
    ...listed('asks', askRows.length > 0 ? askRows : ['none'], screen),
    ...listed('then', followed.length > 0 ? followed : [actions ? 'nothing in the window' : 'no command'], screen),
    ...listed(
      'verdict',
      [`${screen.paint(style, ahead ? `${verdict}, ahead` : verdict)}. ${oneLine(why)}${failure}`],
      screen,
    ),
    ...listed('base rate', [baseRate], screen),
  ].join('\n');
}

function explanation(result: Analysis | Audit, parts: (string | false | undefined)[], screen: Screen): string {
  const notes = [filterNote(result.settings), 'lines' in result && rehearsalNote(result)];
  return blocks([...notes.map((note) => note && screen.paragraph(note)), ...parts, inputNotes(result, screen)]);
}

/** Every showing of the given lines, with the rows that its verdict rests on. */
export function linesExplained(analysis: Analysis, lines: Line[], look: Look): string {
  const screen = new Screen(look);
  const byLine = groupBy(analysis.showings, ({ line }) => line);
  const parts = lines.flatMap((line) => {
    const showings = byLine.get(line.id) ?? [];
    return [lineBlock(line, showings, screen), ...showings.map((showing) => showingBlock(showing, screen))];
  });
  return explanation(analysis, parts, screen);
}

function findingBlock(finding: Finding | SetAside, screen: Screen): string {
  const { id, kind, message, quote, lines = [], fix, first, last } = finding;
  const [from, to] = [first, last].map((time) => periodOf(time, 'day'));
  const since = from === to ? '' : `, first ${from}`;
  return [
    screen.paint('bold', `${id}  ${KINDS[kind].title}`),
    screen.paragraph(message, '  '),
    ...listed('line', [quote && onOneRow(quote)], screen),
    ...listed(lines.length > 1 ? 'line ids' : 'line id', [lines.join(' ')], screen),
    ...listed('cost', [costOf(finding) + since], screen),
    ...('reason' in finding ? listed('set aside', [whySetAside(finding)], screen) : []),
    ...listed('fix', [fix], screen),
  ].join('\n');
}

function rowBlock(row: FindingRow, screen: Screen): string {
  const { call, outcome, taught, next } = row;
  return [
    screen.paint('bold', placeOf(row)),
    ...listed('taught by', [taught && oneLine(`${taught.path}, read at row ${taught.row}: ${taught.text}`)], screen),
    ...listed('call', [call && brief(call, screen)], screen),
    ...listed('result', [oneLine(outcome)], screen),
    ...listed('then', actionRows(next, screen), screen),
  ].join('\n');
}

/** The latest of the rows, in the order of their times. */
function latest<Row extends Pick<FindingRow, 'time'>>(rows: Row[], most: number): Row[] {
  const timeOf = ({ time }: Row) => Date.parse(time ?? '') || 0;
  return rows.toSorted((a, b) => timeOf(a) - timeOf(b)).slice(-most);
}

function evidenceBlocks(result: Analysis | Audit, finding: Finding | ReportedFinding, most: number, screen: Screen) {
  if (!('lines' in result && 'showings' in finding))
    return latest(finding.rows, most).map((row) => rowBlock(row, screen));
  const showings = finding.showings.flatMap((index) => result.showings[index] ?? []);
  const calls = finding.calls.slice(-most).map((place) => `  ${placeOf(place)}`);
  return [
    calls.length > 0 &&
      [`The calls that it counts${calls.length < finding.calls.length ? ', or the last of them' : ''}:`, ...calls].join(
        '\n',
      ),
    ...latest(showings, most).map((showing) => showingBlock(showing, screen)),
  ];
}

function waysOn({ id }: Finding, screen: Screen): string {
  const text =
    'After a fix, `nextline compare --audit --split-at <date>` tells whether it is gone. To dismiss it, add this to nextline.yaml:';
  return `${screen.paragraph(text)}\ndismiss:\n  - { finding: ${id}, why: not worth fixing }`;
}

/** A finding, or one that was set aside, with the rows that it counts. */
export function findingExplained(
  result: Analysis | Audit,
  finding: Finding,
  { all, ...look }: TerminalOptions,
): string {
  const screen = new Screen(look);
  const isCut = !all && finding.count > MAX_ROWS;
  return explanation(
    result,
    [
      findingBlock(finding, screen),
      ...evidenceBlocks(result, finding, all ? Number.POSITIVE_INFINITY : MAX_ROWS, screen),
      isCut && `These are the latest ${MAX_ROWS} of ${finding.count} rows. For the rest, add --all.`,
      !('reason' in finding) && waysOn(finding, screen),
    ],
    screen,
  );
}

/** Each marker that made no showing, under its reason. */
export function leftOutExplained(analysis: Analysis, look: Look): string {
  const screen = new Screen(look);
  const { leftOut, totals } = analysis;
  const groups = [...groupBy(leftOut, ({ reason }) => reason)].map(([reason, markers]) => {
    const rows = markers.flatMap((marker) => [
      `  ${placeOf(marker)}`,
      ...listed('  text', [brief(marker.text, screen)], screen),
    ]);
    return [screen.paint('bold', oneLine(reason)), ...rows].join('\n');
  });
  const summary = leftOutNote(leftOut) ?? `No marker was left out of ${plural(totals.files, 'transcript')}.`;
  return explanation(analysis, [screen.paragraph(summary), ...groups], screen);
}

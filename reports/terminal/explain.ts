import type { Analysis, Line } from '../../analyzer/analysis.ts';
import { fraction, placeOf, repeatOf } from '../../analyzer/figures.ts';
import { findingOf, speaker } from '../../analyzer/findings/findings.ts';
import type { Showing } from '../../analyzer/showing.ts';
import { isJudged } from '../../analyzer/verdicts.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { oneLine, plural } from '../../lib/text/printable.ts';
import { askOf, range, rehearsalNote, verdictCounts } from '../phrases.ts';
import { inputNotes } from './input.ts';
import { blocks, type Look, Screen } from './screen.ts';

const label = (name: string) => `  ${name}`.padEnd(12);
const rowList = (rows: number[]) => (rows.length > 0 ? rows.join(', ') : 'none');

function lineBlock(line: Line, screen: Screen): string {
  const { repeat, evidence, unsatisfiable } = line;
  const rows = [
    screen.paragraph(
      `${speaker(line)} printed it ${plural(line.showings, 'time')}: ${verdictCounts(line, () => true).join(', ')}.`,
      screen.paint('bold', `${line.id}  `),
    ),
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

function showingBlock(showing: Showing, screen: Screen): string {
  const { verdict, asks, actions = [], likeWindows, printed } = showing;
  const style = verdict === 'followed' ? 'green' : isJudged(verdict) ? 'red' : 'yellow';
  const listed = (name: string, items: string[]) =>
    items.map((item, at) => screen.paragraph(item, label(at === 0 ? name : '')));
  const askRows = asks.map((ask) => askOf({ ...ask, text: oneLine(ask.text) }));
  const actionRows = actions.map(
    ({ row, text, note }) => `row ${row}, ${note}: ${screen.fit(text, 2 * (screen.width - 30))}`,
  );
  return [
    screen.paint('bold', placeOf(showing)),
    ...listed('call', printed?.call ? [screen.fit(printed.call, 2 * (screen.width - 30))] : []),
    ...listed('line', showing.text.split('\n').map(oneLine)),
    ...listed('asks', askRows.length > 0 ? askRows : ['none']),
    ...listed('then', actionRows.length > 0 ? actionRows : ['nothing in the window']),
    ...listed('verdict', [
      `${screen.paint(style, verdict)}. ${oneLine(showing.why)}${showing.succeeded === false ? ` The call at row ${showing.followingRow} failed.` : ''}`,
    ]),
    ...listed(
      'base rate',
      likeWindows
        ? [
            `Without the line, the ask was done after rows: ${rowList(likeWindows.followed)}. Not done after: ${rowList(likeWindows.not)}.`,
          ]
        : [],
    ),
  ].join('\n');
}

/** Every showing of the given lines, with the rows that its verdict rests on. */
export function terminalExplanation(analysis: Analysis, lines: Line[], look: Look = {}): string {
  const screen = new Screen(look);
  const showings = groupBy(analysis.showings, ({ line }) => line);
  const rehearsal = rehearsalNote(analysis);
  const parts = lines.flatMap((line) => [
    lineBlock(line, screen),
    ...(showings.get(line.id) ?? []).map((showing) => showingBlock(showing, screen)),
  ]);
  return blocks([rehearsal && screen.paragraph(rehearsal), ...parts, inputNotes(analysis, screen)]);
}

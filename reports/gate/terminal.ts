import { placeOf } from '../../analyzer/figures.ts';
import { gateSummary, type Outcome } from '../../analyzer/gate/check.ts';
import { oneLine, printable } from '../../lib/text/printable.ts';
import { blocks, type Screen, type Style } from '../terminal/screen.ts';
import { type Checked, excusedIn, having, lineOf, waysToAccept } from './checked.ts';

const INDENT = '     ';
const GLUE = '\u00a0';
const DIFF_STYLES: Record<string, Style> = { '-': 'red', '+': 'green', '@': 'cyan' };

/** A command of ordinary length stays on one row. */
const wrapped = (message: string, lead: string, screen: Screen) =>
  screen
    .paragraph(
      message.replace(/`[^`]*`/g, (span) => (span.length < screen.width - 10 ? span.replaceAll(' ', GLUE) : span)),
      lead,
    )
    .replaceAll(GLUE, ' ');

/** A line, a path and a command are never wrapped, so that they can be searched for, clicked and copied. */
function failure(outcome: Outcome, screen: Screen): string {
  const { message, line: id, diff = [], place, fix } = outcome;
  const line = lineOf(outcome);
  return [
    wrapped(message, screen.paint('red', 'FAIL '), screen),
    ...(line?.split('\n') ?? []).map((row, at) =>
      screen.paint('dim', `${INDENT}${at === 0 ? id : ' '.repeat(id.length)}  ${oneLine(row)}`),
    ),
    INDENT + placeOf(place),
    screen.paragraph(`Try: ${fix}`, INDENT),
    ...(diff.length > 0 ? [''] : []),
    ...diff.map((row) => screen.paint(DIFF_STYLES[row.charAt(0)] ?? 'dim', printable(row))),
  ].join('\n');
}

/** `more` stands between the faults and the result, such as what could not be read. */
export function terminalGate(checked: Checked, screen: Screen, ...more: string[]): string {
  const { gate } = checked;
  const excused = excusedIn(gate).map(({ status, message }) =>
    wrapped(message, screen.paint('yellow', `${status} `), screen),
  );
  const { baseline, snapshot, firstSnapshot } = waysToAccept(checked);
  return blocks([
    ...having(gate, 'failed').map((outcome) => failure(outcome, screen)),
    excused.join('\n'),
    ...more,
    gate.notes.map((note) => screen.paragraph(note)).join('\n'),
    baseline && `${baseline.sentence}\n  ${baseline.command}`,
    screen.paint('bold', screen.paint(gate.passed ? 'green' : 'red', screen.paragraph(gateSummary(gate)))),
    snapshot && `${snapshot.sentence}\n  ${snapshot.command}`,
    firstSnapshot && `${firstSnapshot.sentence}\nnext: ${firstSnapshot.command}`,
  ]);
}

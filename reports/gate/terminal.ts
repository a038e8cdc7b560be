import { placeOf } from '../../analyzer/figures.ts';
import { gateSummary, type Outcome } from '../../analyzer/gate/check.ts';
import { oneLine, printable } from '../../lib/text/printable.ts';
import { blocks, type Screen, type Style } from '../terminal/screen.ts';
import { type Checked, excusedIn, having, lineOf, waysToAccept } from './checked.ts';

const INDENT = '     ';
const DIFF_STYLES: Record<string, Style> = { '-': 'red', '+': 'green', '@': 'cyan' };

/** A line, a path and a command are never wrapped, so that they can be searched for, clicked and copied. */
function failure(outcome: Outcome, screen: Screen): string {
  const { message, line: id, diff = [], place, fix } = outcome;
  const line = lineOf(outcome);
  return [
    screen.paragraph(message, screen.paint('red', 'FAIL ')),
    ...(line ? [screen.paint('dim', `${INDENT}${id}  ${oneLine(line)}`)] : []),
    INDENT + placeOf(place),
    screen.paragraph(`Try: ${fix}`, INDENT),
    ...(diff.length > 0 ? [''] : []),
    ...diff.map((row) => screen.paint(DIFF_STYLES[row.charAt(0)] ?? 'dim', printable(row))),
  ].join('\n');
}

/** `aboutInput` tells what could not be read. */
export function terminalGate(checked: Checked, screen: Screen, aboutInput?: string | false): string {
  const { gate } = checked;
  const excused = excusedIn(gate).map(({ status, message }) =>
    screen.paragraph(message, screen.paint('yellow', `${status} `)),
  );
  const { baseline, snapshot } = waysToAccept(checked);
  return blocks([
    ...having(gate, 'failed').map((outcome) => failure(outcome, screen)),
    excused.join('\n'),
    aboutInput,
    gate.notes.map((note) => screen.paragraph(note)).join('\n'),
    baseline && `${baseline.sentence}\n  ${baseline.command}`,
    screen.paint('bold', screen.paint(gate.passed ? 'green' : 'red', screen.paragraph(gateSummary(gate)))),
    snapshot && `${snapshot.sentence}\n  ${snapshot.command}`,
  ]);
}

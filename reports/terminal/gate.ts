import type { Analysis } from '../../analyzer/analysis.ts';
import { placeOf } from '../../analyzer/figures.ts';
import { gateSummary } from '../../analyzer/gate/check.ts';
import { rehearsalNote } from '../phrases.ts';
import type { Extras } from '../reporter.ts';
import { inputNotes } from './input.ts';
import { blocks, type Look, Screen } from './screen.ts';

export function terminalGate(
  analysis: Analysis,
  { gate, accept }: NonNullable<Extras['checked']>,
  look: Look = {},
): string {
  const screen = new Screen(look);
  const having = (...statuses: string[]) => gate.outcomes.filter(({ status }) => statuses.includes(status));
  // A path and a command are never wrapped, so that they can be clicked and copied.
  const failures = having('failed').map(({ message, line, text, place, fix }) =>
    [
      screen.paragraph(message, screen.paint('red', 'FAIL ')),
      screen.paint('dim', `     ${line}  ${screen.fit(text, screen.width - 15)}`),
      `     ${placeOf(place)}`,
      screen.paragraph(`Try: ${fix}`, '     '),
    ].join('\n'),
  );
  const excused = having('known', 'exempt').map(({ status, message }) =>
    screen.paragraph(message, screen.paint('yellow', `${status} `)),
  );
  const notes = [rehearsalNote(analysis) ?? [], gate.notes].flat().map((note) => screen.paragraph(note));
  return blocks([
    ...failures,
    excused.join('\n'),
    inputNotes(analysis, screen),
    notes.join('\n'),
    !gate.passed && accept && `To accept these as they are, and fail only on what is new or worse:\n  ${accept}`,
    screen.paint('bold', screen.paint(gate.passed ? 'green' : 'red', screen.paragraph(gateSummary(gate)))),
  ]);
}

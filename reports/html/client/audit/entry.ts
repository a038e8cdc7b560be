import type { FindingKind, FindingRow } from '../../../../analyzer/finding.ts';
import { type Child, el, note, unbroken } from '../dom.ts';
import type { Entry } from '../drawer.ts';
import { actionList, entry, screen, whereabouts } from '../rows.ts';
import type { Scope } from './scope.ts';

/** The kinds whose rows end in what a program printed. The others end in a sentence of ours. */
const VERBATIM: (FindingKind | undefined)[] = [
  'refused',
  'taught-wrong',
  'not-found',
  'unguided-failure',
  'hook-error',
];

/** The command at issue is marked in its call. Where the call was cut before it, it follows the cut. */
function callPart({ call, command }: FindingRow): Child {
  if (!call) return false;
  if (!command || command === call) return unbroken(`$ ${call}`);
  const at = call.indexOf(command);
  const [before, after] = at < 0 ? [`${call}\n`, ''] : [call.slice(0, at), call.slice(at + command.length)];
  return [unbroken(`$ ${before}`), el('strong', {}, unbroken(command)), unbroken(after)];
}

function partsOf(row: FindingRow, session: string, isVerbatim: boolean): Child {
  const { call, outcome, next, taught } = row;
  const printed = isVerbatim && outcome && el('mark', {}, unbroken(outcome));
  return [
    whereabouts(el('b', {}, session), row),
    taught && [
      el('h4', {}, `What the agent had read, at row ${taught.row}`),
      screen(taught.path, el('mark', {}, unbroken(taught.text))),
      el('h4', {}, 'What it ran'),
    ],
    (call || printed) && screen(callPart(row), printed),
    !isVerbatim && outcome && note(outcome),
    next.length > 0 && [
      el('h4', {}, 'What the agent did next'),
      actionList(next, (action) => ['worked', 'not refused'].includes(action.note)),
    ],
  ];
}

/** The calls, hook runs or showings behind a figure. */
export const rowEntries = (scope: Scope, holder: { rows: number[] }, kind: FindingKind | undefined): Entry[] =>
  scope.rowsOf(holder).map((row) => ({
    session: row.session,
    time: row.time,
    draw: () => entry(partsOf(row, scope.nameOf(row), VERBATIM.includes(kind))),
  }));

import type { Showing, WindowAction } from '../../../../analyzer/showing.ts';
import { VERDICTS } from '../../../../analyzer/verdicts.ts';
import { type Child, el, note, sentence, small } from '../dom.ts';
import { actionList, screen, whereabouts } from '../rows.ts';
import type { Scope } from './scope.ts';
import { mark } from './verdicts.ts';

/** The line among the rows of its output. In a menu, the suggestions that were used are marked. */
function printedPart(showing: Showing): HTMLElement {
  const { printed, text, channel, source, by, asks, items: menu } = showing;
  const rows = text.split('\n');
  // A report of release 0.1 knows the asks, and no items.
  const isUsed = (row: string) =>
    menu
      ? menu.some((item) => item.used && item.text === row)
      : rows.length > 1 && asks.some((ask) => ask.done && row.includes(ask.text));
  const around = (output: string | undefined) => output && el('div', { class: 'around' }, output);
  return screen(
    channel === 'hook' ? `${source} hook${by ? `: ${by}` : ''}` : `$ ${printed?.call ?? source}`,
    around(printed?.before),
    rows.map((row) => (isUsed(row) ? el('mark', { class: 'used' }, row, el('b', {}, '✓ used')) : el('mark', {}, row))),
    around(printed?.after),
  );
}

/** `counted` are the rows of the calls that the finding counts. */
function windowPart(showing: Showing, counted: number[]): Child {
  const { actions, following, followingRow, line } = showing;
  const known = actions ?? (following && followingRow ? [{ row: followingRow, text: following, note: '' }] : []);
  const beyond = counted.filter((row) => !known.some((action) => action.row === row));
  const all: WindowAction[] = [...known, ...beyond.map((row) => ({ row, text: '', note: '' }))].map((action) =>
    counted.includes(action.row) ? { ...action, note: 'counted call' } : action,
  );
  const standsOut = ({ row, note: effect }: WindowAction) => counted.includes(row) || effect === 'did the ask';
  return [
    all.length > 0 && [el('h4', {}, 'What the agent did next'), actionList(all, standsOut)],
    actions
      ? all.length === 0 && note('The agent did nothing in the window.')
      : note('For every action in the window: ', el('code', {}, `nextline explain ${line} <paths>`)),
  ];
}

const rowList = (rows: number[]) => `${rows.length === 1 ? 'row' : 'rows'} ${rows.join(', ')}`;

function baseRateNote({ followed, not }: NonNullable<Showing['likeWindows']>): HTMLElement {
  const parts = [
    followed.length > 0 && `done after ${rowList(followed)}`,
    not.length > 0 && `not done after ${rowList(not)}`,
  ];
  return note(`For the base rate: with no line shown, the ask was ${parts.filter(Boolean).join(', and ')}.`);
}

export function showingEntry(showing: Showing, scope: Scope, counted: number[]): HTMLElement {
  const { verdict, why, asks, likeWindows, session, agent, succeeded, followingRow } = showing;
  const asked = asks.map(
    ({ kind, text, done }) => `${kind} \`${text.replaceAll('`', "'")}\` (${done ? 'done' : 'not done'})`,
  );
  return el(
    'li',
    { class: 'entry' },
    el('h3', {}, mark(verdict), verdict, small(VERDICTS[verdict].meaning)),
    whereabouts(
      [scope.opener({ open: 'session', id: session }, scope.nameOf(showing)), agent && ' (a subagent)'],
      showing,
    ),
    printedPart(showing),
    windowPart(showing, counted),
    el('p', {}, sentence(why), succeeded === false && ` The call at row ${followingRow} failed.`),
    !showing.items && asked.length > 0 && note('Read as: ', sentence(asked.join(', '))),
    likeWindows && baseRateNote(likeWindows),
  );
}

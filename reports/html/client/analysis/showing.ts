// The entries of an analysis's evidence.
import type { LeftOut } from '../../../../analyzer/analysis.ts';
import type { Offer } from '../../../../analyzer/findings/items.ts';
import type { Showing, WindowAction } from '../../../../analyzer/showing.ts';
import { VERDICTS } from '../../../../analyzer/verdicts.ts';
import { inCode } from '../../summary.ts';
import { type Child, code, el, note, sentence, small, tag, unbroken } from '../dom.ts';
import type { Entry } from '../drawer.ts';
import { actionList, entry, entryHead, screen, whereabouts } from '../rows.ts';
import type { Scope } from './scope.ts';

/** The line among the rows of its output. In a menu, the suggestions that were used are ticked. */
function printedPart(showing: Showing, isAtIssue = (_row: string) => true): HTMLElement {
  const { printed, text, channel, source, by, asks, items: menu } = showing;
  const rows = text.split('\n');
  // A report of release 0.1 knows the asks, and no items.
  const isUsed = (row: string) =>
    menu
      ? menu.some((item) => item.used && item.text === row)
      : rows.length > 1 && asks.some((ask) => ask.done && row.includes(ask.text));
  const around = (output: string | undefined) => output && el('div', { class: 'around' }, output);
  const marked = (row: string) =>
    el('mark', isUsed(row) ? { class: 'used' } : {}, unbroken(row), isUsed(row) && el('b', {}, '✓ used'));
  return screen(
    unbroken(channel === 'hook' ? `${source} hook${by ? `: ${by}` : ''}` : `$ ${printed?.call ?? source}`),
    around(printed?.before),
    rows.map((row) => (isAtIssue(row) ? marked(row) : around(row))),
    around(printed?.after),
  );
}

/** `counted` is the row of the call that a finding counts. */
function windowPart({ actions, following, followingRow, line }: Showing, counted?: number): Child {
  const known = actions ?? (following && followingRow ? [{ row: followingRow, text: following, note: '' }] : []);
  const isBeyond = counted !== undefined && !known.some(({ row }) => row === counted);
  const all: WindowAction[] = [...known, ...(isBeyond ? [{ row: counted, text: '', note: '' }] : [])].map((action) =>
    action.row === counted ? { ...action, note: 'counted call' } : action,
  );
  const standsOut = ({ row, note: effect }: WindowAction) => row === counted || effect === 'did the ask';
  return [
    all.length > 0 && [el('h4', {}, 'What the agent did next'), actionList(all, standsOut)],
    actions
      ? all.length === 0 && note('The agent did nothing in the window.')
      : note('For every action in the window: ', code(`nextline explain ${line} <paths>`)),
  ];
}

function placed(showing: Showing, scope: Scope, row = showing.row): HTMLElement {
  const name = scope.opener({ open: 'showings', id: `session ${showing.session}` }, scope.nameOf(showing));
  return whereabouts([name, showing.agent && ' (a subagent)'], { file: showing.file, row });
}

function judgedParts(showing: Showing, scope: Scope, counted?: number): Child {
  const { why, asks, succeeded, followingRow, bypassed } = showing;
  const asked = asks.map(({ kind, text, done }) => `${kind} ${inCode(text)} (${done ? 'done' : 'not done'})`);
  return [
    placed(showing, scope, counted),
    printedPart(showing),
    windowPart(showing, counted),
    el('p', {}, sentence(why), succeeded === false && ` The call at row ${followingRow} failed.`),
    bypassed && el('p', {}, `At row ${bypassed.row}, the agent switched the check off with `, code(bypassed.with), '.'),
    !showing.items && asked.length > 0 && note('Read as: ', sentence(asked.join(', '))),
  ];
}

const entryOf = ({ session, time }: Showing, kind: string | undefined, draw: () => Child): Entry => ({
  session,
  time,
  kind,
  draw: () => entry(draw()),
});

export function showingEntry(showing: Showing, scope: Scope, counted?: number): Entry {
  const { verdict, ahead } = showing;
  const meaning = ahead ? [tag('ahead'), small('the agent needed no line')] : small(VERDICTS[verdict].meaning);
  return entryOf(showing, verdict, () => [entryHead(verdict, verdict, meaning), judgedParts(showing, scope, counted)]);
}

/** Headed by whether it says the same as the showing before it. */
export function repeatEntry(showing: Showing, scope: Scope): Entry {
  const { run, verdict } = showing;
  const kind = run > 1 ? 'repeated' : 'fresh';
  const detail = small(run > 1 && `${run} in a row so far; `, verdict);
  return entryOf(showing, kind, () => [
    entryHead(run > 1 ? 'partial' : 'moot', kind, detail),
    judgedParts(showing, scope),
  ]);
}

/** Headed by whether this one suggestion was used, whatever became of the others in its menu. */
export function offerEntry({ showing, ask, text, used }: Offer, scope: Scope): Entry {
  const kind = used ? 'used' : 'not used';
  const isAtIssue = (row: string) => text.includes(row);
  return entryOf(showing, kind, () => [
    entryHead(used ? 'followed' : 'ignored', kind, code(ask)),
    placed(showing, scope),
    printedPart(showing, isAtIssue),
    windowPart(showing),
  ]);
}

/** A menu in which some suggestions were passed by. Its verdict is about the others. */
export const menuEntry = (showing: Showing, scope: Scope): Entry =>
  entryOf(showing, undefined, () => [placed(showing, scope), printedPart(showing), windowPart(showing)]);

/** The windows, with no line shown, that a showing carries for the base rate. */
export function chanceEntries(showing: Showing, scope: Scope): Entry[] {
  const { followed = [], not = [] } = showing.likeWindows ?? {};
  const ask = showing.asks.find(({ lead }) => lead)?.text ?? showing.text;
  return [...followed, ...not]
    .map((row, at) => ({ row, kind: at < followed.length ? 'done' : 'not done' }))
    .sort((a, b) => a.row - b.row)
    .map(({ row, kind }) =>
      entryOf(showing, kind, () => [
        entryHead(kind === 'done' ? 'followed' : 'ignored', kind),
        placed(showing, scope, row),
        el('p', {}, `Row ${row} did not print the line. In the window after it, `, code(ask), ` was ${kind}.`),
      ]),
    );
}

export const leftOutEntry = (marker: LeftOut): Entry => ({
  kind: marker.reason,
  draw: () =>
    entry(
      entryHead('moot', marker.reason),
      whereabouts(false, marker),
      marker.text && screen(false, el('mark', {}, unbroken(marker.text))),
    ),
});

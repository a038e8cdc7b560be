// The pieces of one entry of evidence: whose session it is, what was on the screen, and what the agent did then.
import { placeOf } from '../../../analyzer/figures.ts';
import type { Place, WindowAction } from '../../../analyzer/showing.ts';
import type { Verdict } from '../../../analyzer/verdicts.ts';
import { clip } from '../../../lib/text/printable.ts';
import type { NamedSession } from '../data.ts';
import { type Child, el, small, unbroken } from './dom.ts';
import { mark } from './verdicts.ts';

const lastPart = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** Its project, date and first prompt. Where it has no prompt, the end of its file's path tells it from the others. */
export function sessionName(session: NamedSession | undefined, file: string): string {
  const when = new Date(session?.time ?? '');
  const parts = [
    session?.project && lastPart(session.project),
    !Number.isNaN(when.getTime()) && `${when.toISOString().slice(0, 16).replace('T', ' ')} UTC`,
    session?.title ? `“${clip(session.title, 90)}”` : file.split(/[\\/]/).slice(-3).join('/'),
  ];
  return parts.filter(Boolean).join(' · ');
}

export const whereabouts = (session: Child, place: Place): HTMLElement =>
  el('p', { class: 'where' }, session, el('span', { class: 'place' }, placeOf(place)));

/** A call and its output, as on a terminal. */
export const screen = (call: Child, ...output: Child[]): HTMLElement =>
  el('div', { class: 'screen' }, call && el('div', { class: 'call' }, call), output);

export function actionList(actions: WindowAction[], standsOut: (action: WindowAction) => boolean): HTMLElement {
  const items = actions.map((action) =>
    el(
      'li',
      standsOut(action) ? { class: 'key', 'data-note': action.note } : {},
      small(`row ${action.row}`),
      el('span', { class: 'text' }, unbroken(action.text)),
      el('span', { class: 'effect' }, action.note),
    ),
  );
  return el('ol', { class: 'actions' }, items);
}

/** Heads an entry with what came of it. `look` is a verdict, whose colour it takes. */
export const entryHead = (look: Verdict, kind: string, ...more: Child[]): HTMLElement =>
  el('h3', {}, mark(look), el('span', { class: 'came' }, kind), more);

export const entry = (...children: Child[]): HTMLElement => el('li', { class: 'entry' }, children);

export const runKind = (succeeded: boolean | null): string =>
  succeeded === null ? 'not checked' : succeeded ? 'succeeded' : 'failed';

export const runHead = (succeeded: boolean | null, ...more: Child[]): HTMLElement =>
  entryHead(succeeded === null ? 'moot' : succeeded ? 'followed' : 'ignored', runKind(succeeded), more);

import type { AuditRow } from '../../../../analyzer/audit/result.ts';
import type { AuditData } from '../../data.ts';
import { type Child, el, note, pagedList } from '../dom.ts';
import { actionList, screen, sessionName, whereabouts } from '../rows.ts';

function entry(row: AuditRow, session: string, verbatim: boolean): HTMLElement {
  const { call, outcome, next, taught } = row;
  return el(
    'li',
    { class: 'entry' },
    whereabouts(el('b', {}, session), row),
    taught && [
      el('h4', {}, `What the agent had read, at row ${taught.row}`),
      screen(taught.path, el('mark', {}, taught.text)),
      el('h4', {}, 'What it ran'),
    ],
    (call || verbatim) && screen(call && `$ ${call}`, verbatim && el('mark', {}, outcome)),
    !verbatim && note(outcome),
    next.length > 0 && [
      el('h4', {}, 'What the agent did next'),
      actionList(next, (action) => action.note === 'worked'),
    ],
  );
}

/** The calls or hook runs behind a figure, a page at a time. */
export function rowList({ sessions }: AuditData, rows: AuditRow[], verbatim: boolean): Child {
  const sessionOf = (row: AuditRow) => sessions.find(({ id }) => id === row.session);
  return pagedList('entries', rows, 20, (row) => entry(row, sessionName(sessionOf(row), row.file), verbatim));
}

import type { AuditRow } from '../../../../analyzer/audit/result.ts';
import { clip, plural } from '../../../../text/printable.ts';
import type { AuditData } from '../../data.ts';
import { unpack } from '../../packed.ts';
import { region, type View } from '../address.ts';
import { banner, cardList, fixOf, ofTool } from '../cards.ts';
import { type Choice, controls, matcher, picker, searchBox } from '../controls.ts';
import { type Child, el, note, pagedList, section, sentence } from '../dom.ts';
import type { Evidence, Page } from '../drawer.ts';
import { actionList, screen, sessionName, whereabouts } from '../rows.ts';
import { headline, hooksSection, programsSection, refusalsOf } from './figures.ts';

function entry(row: AuditRow, session: string): HTMLElement {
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
    screen(call && `$ ${call}`, outcome && el('mark', {}, outcome)),
    next.length > 0 && [
      el('h4', {}, 'What the agent did next'),
      actionList(next, (action) => action.note === 'worked'),
    ],
  );
}

function findings(data: AuditData, { tool, q }: View): Child {
  const matches = matcher(q);
  const cards = ofTool(data.cards, tool).filter(({ title, message, fix }) => matches(`${title} ${message} ${fix}`));
  if (data.cards.length === 0) return banner({ tone: 'good', lead: 'Nothing to fix.', text: 'No fault stands out.' });
  return [
    el('p', { class: 'note', role: 'status' }, `${cards.length} of ${plural(data.cards.length, 'finding')}`),
    cardList(cards, ({ rows }) => `See the ${plural(rows.rows.length, 'row')}`),
  ];
}

/** The page of `audit`. */
export function auditPage(data: AuditData): Page {
  const sessions = new Map(data.sessions.map((session) => [session.id, session]));

  function evidenceOf({ open, id }: View): Evidence | undefined {
    if (open === 'program') return refusalsOf(data, id);
    const card = data.cards.find((each) => each.id === id);
    if (!card) return undefined;
    const rows = unpack(card.rows);
    const entries = pagedList('entries', rows, 20, (row) =>
      entry(row, sessionName(sessions.get(row.session), row.file)),
    );
    return {
      title: sentence(card.message),
      body: [fixOf(card), el('p', { class: 'count' }, `${plural(rows.length, 'row')}, ${card.reach}.`), entries],
    };
  }

  const names = new Set([
    ...data.cards.flatMap(({ tools }) => tools),
    ...data.programs.map(({ name }) => name),
    ...data.hooks.map(({ label }) => label),
  ]);
  const tools = [...names].map((name): Choice => [name, clip(name, 60)]);
  const overview = [
    controls(picker('Tool', 'tool', [['', 'all programs and hooks'], ...tools]), searchBox('Search', 'q', 'words')),
    region(['tool'], ({ tool }) => headline(data, tool)),
    region(['tool', 'q'], (view) => [
      section('What to fix', findings(data, view)),
      programsSection(data, view),
      hooksSection(data, view),
    ]),
    note('A dash is a figure that these transcripts do not record.'),
  ];
  return { overview, evidenceOf };
}

import { clip, plural } from '../../../../lib/text/printable.ts';
import type { AuditData } from '../../data.ts';
import { unpack } from '../../packed.ts';
import { region, type View } from '../address.ts';
import { banner, cardList, claimOf, explanation, ofTool } from '../cards.ts';
import { type Choice, controls, matcher, picker, searchBox } from '../controls.ts';
import { type Child, el, note, section, sentence } from '../dom.ts';
import type { Evidence, Page } from '../drawer.ts';
import { rowList } from './entry.ts';
import { headline, hooksSection, programsSection, refusalsOf } from './figures.ts';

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
  function evidenceOf({ open, id }: View): Evidence | undefined {
    if (open === 'program') return refusalsOf(data, id);
    const card = data.cards.find((each) => each.id === id);
    if (!card) return undefined;
    const rows = unpack(card.rows);
    const count = el('p', { class: 'count' }, `${plural(rows.length, 'row')} in ${card.reach}.`);
    return { title: sentence(claimOf(card)), body: [explanation(card), count, rowList(data, rows, card.verbatim)] };
  }

  const names = new Set([
    ...data.cards.flatMap(({ tools }) => tools),
    ...data.programs.map(({ name }) => name),
    ...data.hooks.map(({ label }) => label),
  ]);
  const tools = [...names].map((name): Choice => [name, clip(name, 60)]);
  const overview = [
    controls(
      picker('Tool', 'tool', [['', 'all programs and hooks'], ...tools]),
      searchBox('Search', 'q', 'words of a finding, a program or a hook'),
    ),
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

import { bySuggestion, itemOf, offersOf } from '../../../../analyzer/findings/items.ts';
import { type Child, el, note, panel, section, small } from '../dom.ts';
import { table } from '../table.ts';
import type { Scope } from './scope.ts';

export const itemId = (source: string, ask: string): string => `${source}: ${ask}`;

export function itemsSection(scope: Scope): Child {
  const items = bySuggestion(offersOf(scope)).map(itemOf);
  const rows = table(
    ['Suggestion', 'Printed by', 'Shown', 'Used'],
    items,
    ({ source, ask, text, shown, used }) => {
      const id = itemId(source, ask);
      return [
        [el('b', {}, ask), el('span', { class: 'text' }, text)],
        source,
        scope.opener({ open: 'item', id }, String(shown)),
        used > 0 ? scope.opener({ open: 'used', id }, String(used)) : small('never'),
      ];
    },
    10,
  );
  const meaning = note(
    'A menu is a line that offers several commands. Each is counted across all the menus that held it.',
  );
  return items.length > 0 && section('Suggestions in menus', meaning, panel(rows));
}

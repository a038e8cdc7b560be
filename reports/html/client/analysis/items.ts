import { bySuggestion, itemOf, offersOf } from '../../../../analyzer/findings/items.ts';
import { type Child, el, note, panel, section, small, unbroken } from '../dom.ts';
import { table } from '../table.ts';
import type { Scope } from './scope.ts';
import { itemId } from './selection.ts';

const ABOUT = 'A menu is a line that offers several commands. Each is counted across all the menus that held it.';

export function itemsSection(scope: Scope): Child {
  const suggestions = bySuggestion(offersOf(scope));
  const rows = table(
    ['Suggestion', 'Printed by', 'Showings', 'Used'],
    suggestions,
    (offers) => {
      const { source, ask, text, shown, used } = itemOf(offers);
      const target = { open: 'item', id: itemId(source, ask) };
      return [
        [el('b', {}, ask), el('span', { class: 'text' }, unbroken(text))],
        source,
        [scope.opener(target, String(offers.length)), shown > offers.length && small(`${shown} times in all`)],
        used > 0 ? scope.opener({ ...target, only: 'used' }, String(used)) : small('never'),
      ];
    },
    10,
  );
  return suggestions.length > 0 && section('Suggestions', note(ABOUT), panel(rows));
}

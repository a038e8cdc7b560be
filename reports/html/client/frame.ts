// What every page has above and below its own sections.
import { placeOf } from '../../../analyzer/figures.ts';
import { groupBy } from '../../../lib/text/lists.ts';
import { plural } from '../../../lib/text/printable.ts';
import type { PageData } from '../data.ts';
import { button, type Child, el, note, pagedList } from './dom.ts';

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
}

export function heading({ title, summary }: PageData): HTMLElement {
  const name = el('h1', {}, el('span', {}, 'next:'), `line ${title}`);
  const read = summary.map((row) => note(row));
  return el('header', {}, el('div', { class: 'top' }, name, button('Light or dark', switchTheme)), read);
}

const folded = (title: string, body: Child) => el('details', { class: 'panel' }, el('summary', {}, title), body);
const places = (names: string[]) => pagedList('places', names, 5, (name) => el('li', { class: 'place' }, name));

/** What could not be read, folded away. Problems with one message stand together, the commonest first. */
export function inputNotes({ problems, skipped }: PageData): Child {
  const alike = [...groupBy(problems, ({ message }) => message)].sort(([, a], [, b]) => b.length - a.length);
  const list = pagedList('problems', alike, 10, ([message, same]) =>
    el('li', {}, el('p', {}, message, same.length > 1 && ` (${same.length} times)`), places(same.map(placeOf))),
  );
  return [
    problems.length > 0 && folded(`${plural(problems.length, 'problem')} in the input; the rest was read`, list),
    skipped.length > 0 && folded(`${plural(skipped.length, 'file')} in no known transcript format`, places(skipped)),
  ];
}

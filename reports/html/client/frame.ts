// What every page has above and below its own sections.
import { placeOf } from '../../../analyzer/figures.ts';
import { groupBy } from '../../../lib/text/lists.ts';
import { plural } from '../../../lib/text/printable.ts';
import type { Banner, PageData } from '../data.ts';
import { inCode } from '../summary.ts';
import { link, region } from './address.ts';
import { type Child, el, folded, note, pagedList, sentence, unbroken } from './dom.ts';
import type { Page } from './page.ts';
import { themeButton } from './theme.ts';

const SIGNS = { good: '✓ ', bad: '✕ ', plain: '' };

export const banner = ({ tone, lead, text }: Banner, ...more: Child[]): HTMLElement =>
  el('p', { class: `banner ${tone}` }, SIGNS[tone], lead && [el('b', {}, lead), ' '], sentence(text), more);

type Stat = [name: string, value: Child, detail: string];

export const stats = (all: (Stat | false)[]): HTMLElement =>
  el(
    'dl',
    { class: 'stats' },
    all.map(
      (stat) => stat && el('div', {}, el('dt', {}, stat[0]), el('dd', {}, el('b', {}, stat[1]), unbroken(stat[2]))),
    ),
  );

export function heading({ title, summary, filters }: PageData, { summaryOf }: Page): HTMLElement {
  const name = el('h1', {}, el('span', {}, 'next:'), `line ${title}`);
  const read = region(['tool'], ({ tool }) =>
    ((tool && summaryOf?.(tool)) || summary).map((row) => note(sentence(row))),
  );
  const kept = filters.length > 0 && note(sentence(`Filtered: ${filters.join('; ')}.`));
  return el('header', {}, el('div', { class: 'top' }, name, themeButton()), read, kept);
}

export function content({ banners }: PageData, { summaryOf, overview }: Page): HTMLElement {
  const above = region(['tool'], ({ tool }) => {
    const everyTool = link({ tool: '' }, 'Show all tools');
    if (tool && !summaryOf?.(tool))
      return banner({ tone: 'plain', text: `The tool ${inCode(tool)} is not in this report. ` }, everyTool);
    return banners.map((each) => banner(each, tool && each.lead && ' This is about all tools, whichever is picked.'));
  });
  return el('main', {}, above, overview);
}

const places = (names: string[]) => pagedList('places', names, 5, (name) => el('li', { class: 'place' }, name));

/** What could not be read, folded away. Problems with one message stand together, the commonest first. */
export function inputNotes({ problems, skipped }: PageData): Child {
  const alike = [...groupBy(problems, ({ message }) => message)].sort(([, a], [, b]) => b.length - a.length);
  const list = () =>
    pagedList('problems', alike, 10, ([message, same]) =>
      el('li', {}, el('p', {}, message, same.length > 1 && ` (${same.length} times)`), places(same.map(placeOf))),
    );
  return [
    problems.length > 0 &&
      folded(`${plural(problems.length, 'problem')} in the input; the rest was read`, list, 'panel'),
    skipped.length > 0 &&
      folded(`${plural(skipped.length, 'file')} in no known transcript format`, () => places(skipped), 'panel'),
  ];
}

import type { Verdict } from '../../../analyzer/verdicts.ts';

type Child = Node | string | false;

/** Builds an element. Strings become text nodes, so nothing from a transcript is ever parsed as markup. */
export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter((child) => child !== false));
  return element;
}

export const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

export function button(
  attributes: Record<string, string>,
  onClick: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const element = el('button', { type: 'button', ...attributes }, ...children);
  element.addEventListener('click', onClick);
  return element;
}

/** Each verdict has a shape as well as a colour. */
export const GLYPHS: Record<Verdict, string> = {
  followed: '✓',
  late: '→',
  partial: '½',
  ignored: '✕',
  moot: '–',
  unverifiable: '?',
  undelivered: '∅',
};

export const mark = (verdict: Verdict): HTMLElement =>
  el('span', { class: `mark ${verdict}`, 'aria-hidden': 'true' }, GLYPHS[verdict]);

/** Renders a long list a page at a time, with a button in `footer` for the next page. */
export function paged<T>(
  items: T[],
  size: number,
  list: HTMLElement,
  footer: HTMLElement,
  render: (item: T) => HTMLElement,
): void {
  let shown = 0;
  const showMore = (moveFocus: boolean) => {
    const page = items.slice(shown, shown + size).map(render);
    shown += size;
    list.append(...page);
    const left = items.length - shown;
    footer.replaceChildren(
      ...(left > 0 ? [button({ class: 'more' }, () => showMore(true), `Show more (${left} left)`)] : []),
    );
    if (moveFocus) (page[0]?.querySelector('button') ?? footer.querySelector('button'))?.focus();
  };
  list.replaceChildren();
  showMore(false);
}

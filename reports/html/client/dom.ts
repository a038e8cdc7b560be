export type Child = Node | string | false | null | undefined | Child[];

const nodesOf = (children: Child[]): (Node | string)[] =>
  children.flatMap((child) => (Array.isArray(child) ? nodesOf(child) : child || []));

/** Strings become text nodes, so nothing from a transcript is ever parsed as markup. */
export const fill = (element: Element, ...children: Child[]): void => element.replaceChildren(...nodesOf(children));

export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  fill(element, children);
  return element;
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const element = el('button', { type: 'button' }, label);
  element.addEventListener('click', onClick);
  return element;
}

/** Code that fits a phone's row is kept whole, since a row would break inside a flag. */
const code = (text: string) => el('code', text.length < 28 ? { class: 'whole' } : {}, text);

/** One of our sentences, with what stands in backticks as code. */
export const sentence = (text: string): Child => text.split('`').map((part, at) => (at % 2 === 1 ? code(part) : part));

export const note = (...children: Child[]): HTMLElement => el('p', { class: 'note' }, children);
export const small = (...children: Child[]): HTMLElement => el('small', {}, children);
export const tag = (text: string): HTMLElement => el('span', { class: 'tag' }, text);
export const panel = (...children: Child[]): HTMLElement => el('div', { class: 'panel' }, children);

export const section = (title: string, ...children: Child[]): HTMLElement =>
  el('section', { 'aria-label': title }, el('h2', {}, title), children);

/**
 * Fills `list` a page at a time, and gives what goes below it. A new page takes the focus without a scroll,
 * so that the reader keeps their place.
 */
export function paged<T>(list: HTMLElement, items: T[], size: number, render: (item: T) => HTMLElement): HTMLElement {
  const footer = el('div', { class: 'more' });
  let shown = 0;
  const addPage = () => {
    const page = items.slice(shown, shown + size).map(render);
    shown += page.length;
    list.append(...page);
    fill(footer, shown < items.length && button(`Show more (${items.length - shown} left)`, showMore));
    return page[0];
  };
  const showMore = () => {
    const first = addPage();
    first?.setAttribute('tabindex', '-1');
    first?.focus({ preventScroll: true });
  };
  addPage();
  return footer;
}

export function pagedList<T>(name: string, items: T[], size: number, render: (item: T) => HTMLElement): Child {
  const list = el('ol', { class: name });
  return [list, paged(list, items, size, render)];
}

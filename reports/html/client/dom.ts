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

/** A word with a hyphen, if it fits a phone's row. */
const HYPHENATED = /((?<![\w-])(?=\w{0,35}-)[\w-]{2,36}(?![\w-]))/;

/** A row would break after a hyphen, and so inside a flag. */
export const unbroken = (text: string): Child =>
  text.split(HYPHENATED).map((part, at) => (at % 2 === 1 ? el('span', { class: 'word' }, part) : part));

export const code = (text: string): HTMLElement => el('code', {}, unbroken(text));

/** One of our sentences, with what stands in backticks as code. */
export const sentence = (text: string): Child =>
  text.split('`').map((part, at) => (at % 2 === 1 ? code(part) : unbroken(part)));

export const note = (...children: Child[]): HTMLElement => el('p', { class: 'note' }, children);
export const small = (...children: Child[]): HTMLElement => el('small', {}, children);
export const tag = (text: string): HTMLElement => el('span', { class: 'tag' }, text);
export const panel = (...children: Child[]): HTMLElement => el('div', { class: 'panel' }, children);

export const pair = (...children: Child[]): HTMLElement => el('div', { class: 'pair' }, children);
export const status = (...children: Child[]): HTMLElement => el('p', { class: 'note', role: 'status' }, children);

/** Each is listed in the page's navigation. */
export const section = (title: string, ...children: Child[]): HTMLElement =>
  el('section', { 'aria-label': title }, el('h2', { tabindex: '-1' }, title), children);

/** Its body is drawn when it is first unfolded. */
export function folded(title: Child, draw: () => Child, name = 'folded'): HTMLElement {
  const details = el('details', { class: name }, el('summary', {}, title));
  details.addEventListener('toggle', () => details.append(el('div', {}, draw())), { once: true });
  return details;
}

/**
 * Fills `list` a page at a time, and gives what goes below it. A new page takes the focus without a scroll,
 * so that the reader keeps their place.
 */
export function paged<T>(
  list: HTMLElement,
  items: readonly T[],
  size: number,
  render: (item: T) => HTMLElement,
): HTMLElement {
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

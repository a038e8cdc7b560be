import { button, el, fill } from './dom.ts';

function jumpTo(section: Element): void {
  section.scrollIntoView();
  section.querySelector('h2')?.focus({ preventScroll: true });
}

/** A button for each section of `main`, as they come and go with the reader's choices. */
export function navigation(main: HTMLElement): HTMLElement {
  const nav = el('nav', { 'aria-label': 'Sections' });
  const list = () => {
    const sections = [...main.querySelectorAll('section')];
    fill(
      nav,
      sections.map((section) => button(section.ariaLabel ?? '', () => jumpTo(section))),
    );
  };
  new MutationObserver(list).observe(main, { childList: true, subtree: true });
  list();
  return nav;
}

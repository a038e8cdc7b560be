import { CLOSED, go, type View, watch } from './address.ts';
import { button, type Child, el, fill, note } from './dom.ts';

export interface Evidence {
  title: Child;
  body: Child;
}

const NOT_HERE: Evidence = {
  title: 'Not in this report',
  body: note('The address names something that this page does not hold.'),
};

/** Puts the panel that holds evidence on the page. It lies over the overview, which so keeps its place. */
export function mountDrawer(evidenceOf: (view: View) => Evidence | undefined): void {
  const close = () => go(CLOSED);
  const title = el('h2', { id: 'evidence-title' });
  const body = el('div', { class: 'body', tabindex: '-1' });
  const header = el('header', { class: 'top' }, title, button('Close', close));
  const dialog = document.body.appendChild(el('dialog', { 'aria-labelledby': title.id }, header, body));
  dialog.addEventListener('cancel', close);
  // Its children fill it, so a click on the dialog itself is one on the backdrop.
  dialog.addEventListener('click', ({ target }) => target === dialog && close());
  watch(dialog, ['open', 'id', 'from', 'tool'], (view) => {
    if (!view.open) return dialog.close();
    const evidence = evidenceOf(view) ?? NOT_HERE;
    fill(title, evidence.title);
    fill(body, evidence.body);
    if (!dialog.open) dialog.showModal();
    body.focus();
    body.scrollTop = 0;
  });
}

/** What one kind of report puts on the page. */
export interface Page {
  overview: Child;
  evidenceOf(view: View): Evidence | undefined;
}

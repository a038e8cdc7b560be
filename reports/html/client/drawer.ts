import { groupBy } from '../../../lib/text/lists.ts';
import { clip, plural } from '../../../lib/text/printable.ts';
import { CLOSED, go, region, type View, watch } from './address.ts';
import { type Choice, controls, picker } from './controls.ts';
import { button, type Child, el, fill, note, pagedList } from './dom.ts';
import { periodWords, within } from './time.ts';

/** One of the things that a figure counts. */
export interface Entry {
  /** What the reader can narrow the list to, such as a verdict. */
  kind?: string | undefined;
  session?: string;
  time?: string | null;
  draw(): HTMLElement;
}

/** What a figure opens: one entry for each thing that it counts. */
export interface Evidence {
  title: Child;
  /** What an entry is, such as "showing". */
  noun: string;
  entries: Entry[];
  /** Where the figure is a share, the kind of entry that it counts out of all. */
  share?: string | undefined;
  intro?: Child;
  /** Further controls. */
  more?: Child;
}

const PAGE = 20;

function countOf({ noun, share }: Evidence, entries: Entry[]): string {
  const sessions = new Set(entries.flatMap(({ session }) => session ?? [])).size;
  const count = `${plural(entries.length, noun)}${sessions > 0 ? ` in ${plural(sessions, 'session')}` : ''}`;
  const part = entries.filter(({ kind }) => kind === share).length;
  return share ? `${count}: ${part} of ${entries.length} ${share}.` : `${count}.`;
}

function bodyOf(evidence: Evidence, all: Entry[]): Child {
  const kinds = [...groupBy(all, ({ kind = '' }) => kind)].sort(([, a], [, b]) => b.length - a.length);
  const choices = kinds.map(([kind, some]): Choice => [kind, `${clip(kind, 50)} (${some.length})`]);
  const shown = ({ only }: View) => kinds.find(([kind]) => only && kind === only)?.[1] ?? all;
  return [
    evidence.intro,
    controls(
      region(['only'], (view) => el('p', { class: 'count', role: 'status' }, countOf(evidence, shown(view)))),
      evidence.more,
      kinds.length > 1 && picker('Show', 'only', [['', `all (${all.length})`], ...choices]),
    ),
    region(['only'], (view) => pagedList('entries', shown(view), PAGE, (entry) => entry.draw())),
  ];
}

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
  watch(dialog, ['open', 'id', 'from', 'when', 'tool'], (view) => {
    if (!view.open) {
      fill(body);
      return dialog.close();
    }
    const evidence = evidenceOf(view);
    const entries = within(view.when, evidence?.entries ?? []);
    if (evidence && entries.length > 0) {
      fill(title, view.when && el('span', { class: 'tag' }, periodWords(view.when)), evidence.title);
      fill(body, bodyOf(evidence, entries));
    } else {
      fill(title, 'Not in this report');
      fill(body, note('The address names something that this page does not hold.'));
    }
    if (!dialog.open) dialog.showModal();
    body.focus();
    body.scrollTop = 0;
  });
}

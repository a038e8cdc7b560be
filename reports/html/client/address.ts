// All that the reader has chosen lives in the page's address, so that a view can be copied, reloaded and gone back to.
import { type Child, el, fill } from './dom.ts';

/** `open` and `id` name the evidence that is open, `from` its side, and `only` the verdict that it is narrowed to. */
const KEYS = ['tool', 'side', 'q', 'verdict', 'channel', 'sort', 'who', 'open', 'id', 'from', 'only'] as const;

export type Key = (typeof KEYS)[number];
/** A key that is not set is empty. */
export type View = Record<Key, string>;

export const CLOSED = { open: '', id: '', from: '', only: '' };

function viewOf(hash: string): View {
  const given = new URLSearchParams(hash.slice(1));
  return Object.fromEntries(KEYS.map((key) => [key, given.get(key) ?? ''])) as View;
}

let view = viewOf(location.hash);
const watchers = new Set<{ keys: Key[]; owner: Element; react: (view: View) => void }>();
const targets = new WeakMap<Element, Partial<View>>();

const addressOf = (changes: Partial<View>) =>
  `#${new URLSearchParams(Object.entries({ ...view, ...changes }).filter(([, value]) => value))}`;

function follow(): void {
  const old = view;
  view = viewOf(location.hash);
  for (const watcher of [...watchers]) {
    if (!watcher.owner.isConnected) watchers.delete(watcher);
    else if (watcher.keys.some((key) => old[key] !== view[key])) watcher.react(view);
  }
  for (const anchor of document.querySelectorAll('a')) anchor.href = addressOf(targets.get(anchor) ?? {});
}

addEventListener('popstate', follow);

/** Each change is a step for Back, unless it `replaces` the last one, as a keystroke does. */
export function go(changes: Partial<View>, replaces = false): void {
  history[replaces ? 'replaceState' : 'pushState'](null, '', addressOf(changes));
  follow();
}

/** Reacts now, and whenever one of the keys changes while `owner` is on the page. */
export function watch(owner: Element, keys: Key[], react: (view: View) => void): void {
  watchers.add({ keys, owner, react });
  react(view);
}

/** A part of the page that is drawn again when one of the keys changes. */
export function region(keys: Key[], render: (view: View) => Child): HTMLElement {
  const element = el('div');
  watch(element, keys, (now) => fill(element, render(now)));
  return element;
}

export function link(changes: Partial<View>, ...children: Child[]): HTMLAnchorElement {
  const anchor = el('a', { href: addressOf(changes) }, children);
  targets.set(anchor, changes);
  anchor.addEventListener('click', (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes);
  });
  return anchor;
}

/** A link to evidence. What was open before has no say in it. */
export const opener = (target: Partial<View>, ...children: Child[]): HTMLAnchorElement =>
  link({ ...CLOSED, ...target }, children);

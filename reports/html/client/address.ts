// All that the reader has chosen lives in the page's address, so that a view can be copied, reloaded and gone back to.
import { type Child, el, fill } from './dom.ts';

/** `open` and `id` name the evidence that is open, `from` its side, `when` its period, and `only` a kind of its entries. */
const EVIDENCE_KEYS = ['open', 'id', 'from', 'when', 'only'] as const;
const KEYS = ['tool', 'by', 'side', 'q', 'verdict', 'channel', 'sort', 'who', ...EVIDENCE_KEYS] as const;

export type Key = (typeof KEYS)[number];
/** A key that is not set is empty. */
export type View = Record<Key, string>;

export type Target = Partial<View>;

export const CLOSED: Target = Object.fromEntries(EVIDENCE_KEYS.map((key) => [key, '']));

function viewOf(hash: string): View {
  const given = new URLSearchParams(hash.slice(1));
  return Object.fromEntries(KEYS.map((key) => [key, given.get(key) ?? ''])) as View;
}

let view = viewOf(location.hash);
const watchers = new Set<{ keys: Key[]; owner: Element; react: (view: View) => void }>();
/** The search box whose keystroke made the last step. */
let typedInto: Key | undefined;
const targets = new WeakMap<Element, Target>();

const addressOf = (changes: Target) =>
  `#${new URLSearchParams(Object.entries({ ...view, ...changes }).filter(([, value]) => value))}`;

function follow(): void {
  typedInto = undefined;
  const old = view;
  view = viewOf(location.hash);
  for (const watcher of [...watchers]) {
    if (!watcher.owner.isConnected) watchers.delete(watcher);
    else if (watcher.keys.some((key) => old[key] !== view[key])) watcher.react(view);
  }
  for (const anchor of document.querySelectorAll('a')) anchor.href = addressOf(targets.get(anchor) ?? {});
}

addEventListener('popstate', follow);

/** Each change is a step for Back. */
export function go(changes: Target): void {
  history.pushState(null, '', addressOf(changes));
  follow();
}

/** Keystrokes in a row, in one box, are one step. */
export function type(key: Key, text: string): void {
  history[typedInto === key ? 'replaceState' : 'pushState'](null, '', addressOf({ [key]: text }));
  follow();
  typedInto = key;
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

export function link(changes: Target, ...children: Child[]): HTMLAnchorElement {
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
export const opener = (target: Target, ...children: Child[]): HTMLAnchorElement =>
  link({ ...CLOSED, ...target }, children);

/** A count of rows, which leads to them if there are any. */
export const counted = (count: number, target: Target, text = String(count)): Child =>
  count > 0 ? opener(target, text) : text;

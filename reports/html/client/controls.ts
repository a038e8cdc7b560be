import { go, type Key, type, watch } from './address.ts';
import { type Child, el } from './dom.ts';

export type Choice = [value: string, label: string];

/** `fallback` is shown while the address names none of the choices. */
export function picker(label: string, key: Key, choices: Choice[], fallback = ''): HTMLElement {
  const options = choices.map(([value, text]) => el('option', { value }, text));
  const select = el('select', { 'aria-label': label }, options);
  select.addEventListener('change', () => go({ [key]: select.value }));
  watch(select, [key], (view) => {
    select.value = choices.some(([value]) => value === view[key]) ? view[key] : fallback;
  });
  return el('label', {}, label, select);
}

export function searchBox(label: string, key: Key, placeholder: string): HTMLElement {
  const input = el('input', { type: 'search', placeholder });
  input.addEventListener('input', () => type(key, input.value));
  watch(input, [key], (view) => {
    if (input.value !== view[key]) input.value = view[key];
  });
  return el('label', { class: 'search' }, label, input);
}

/** Every word of the query has to be in the text, in any order and case. */
export function matcher(query: string): (text: string) => boolean {
  const words = query.toLowerCase().split(/\s+/);
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}

export const controls = (...children: Child[]): HTMLElement => el('div', { class: 'controls' }, children);

import { go, type Key, watch } from './address.ts';
import { type Child, el } from './dom.ts';

export type Choice = [value: string, label: string];

export function picker(label: string, key: Key, choices: Choice[]): HTMLElement {
  const options = choices.map(([value, text]) => el('option', { value }, text));
  const select = el('select', { 'aria-label': label }, options);
  select.addEventListener('change', () => go({ [key]: select.value }));
  watch(select, [key], (view) => {
    select.value = view[key];
  });
  return el('label', {}, label, select);
}

export function searchBox(label: string, key: Key, placeholder: string): HTMLElement {
  const input = el('input', { type: 'search', placeholder });
  let typing = false;
  input.addEventListener('input', () => {
    go({ [key]: input.value }, typing);
    typing = true;
  });
  watch(input, [key], (view) => {
    typing &&= input.value === view[key];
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

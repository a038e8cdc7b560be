import { groupBy } from '../../../lib/text/lists.ts';
import type { Tool } from '../data.ts';
import { go, watch } from './address.ts';
import { matcher } from './controls.ts';
import { type Child, el, fill, small } from './dom.ts';

const EVERY: Tool = { name: '', label: 'All tools', size: '', group: '' };

/** A search box with a list of choices, after the ARIA pattern of a combobox. */
export function toolPicker(tools: Tool[]): HTMLElement {
  const list = el('div', { id: 'tools', role: 'listbox', 'aria-label': 'Tools', tabindex: '-1', hidden: '' });
  const input = el('input', {
    role: 'combobox',
    'aria-label': 'Tool',
    'aria-controls': list.id,
    'aria-autocomplete': 'list',
    autocomplete: 'off',
    spellcheck: 'false',
    placeholder: 'All tools (type to search)',
  });
  let picked = '';
  let options: HTMLElement[] = [];
  let active = 0;

  function close(): void {
    list.hidden = true;
    input.ariaExpanded = 'false';
    input.removeAttribute('aria-activedescendant');
    input.value = tools.find(({ name }) => name === picked)?.label ?? picked;
  }

  function moveTo(place: number): void {
    active = (place + options.length) % options.length;
    for (const [at, option] of options.entries()) option.ariaSelected = String(at === active);
    input.setAttribute('aria-activedescendant', options[active]?.id ?? '');
    options[active]?.scrollIntoView({ block: 'nearest' });
  }

  function optionOf({ name, label, size }: Tool): HTMLElement {
    const option = el('div', { role: 'option', id: `tool-${options.length}` }, el('span', {}, label), small(size));
    option.addEventListener('click', () => (name === picked ? close() : go({ tool: name })));
    options.push(option);
    return option;
  }

  function offer(query: string): void {
    const matches = matcher(query);
    const found = [EVERY, ...tools].filter(({ label }) => matches(label));
    options = [];
    const groups = [...groupBy(found, ({ group }) => group)].map(
      ([group, some]): Child =>
        el('div', { role: 'group', 'aria-label': group }, group && el('b', {}, group), some.map(optionOf)),
    );
    fill(list, found.length > 0 ? groups : small('No tool has that name.'));
    list.hidden = false;
    input.ariaExpanded = 'true';
    moveTo(0);
  }

  function offerAll(): void {
    input.select();
    offer('');
  }

  const keys: Record<string, () => void> = {
    ArrowDown: () => (list.hidden ? offerAll() : moveTo(active + 1)),
    ArrowUp: () => (list.hidden ? offerAll() : moveTo(active - 1)),
    Enter: () => (list.hidden ? offerAll() : options[active]?.click()),
    Escape: close,
  };
  input.addEventListener('keydown', (event) => {
    if (event.key in keys) event.preventDefault();
    keys[event.key]?.();
  });
  input.addEventListener('click', () => list.hidden && offerAll());
  input.addEventListener('input', () => offer(input.value));
  input.addEventListener('blur', close);
  // The box would lose the focus, and close the list before the click.
  list.addEventListener('mousedown', (event) => event.preventDefault());
  watch(input, ['tool'], ({ tool }) => {
    picked = tool;
    close();
  });
  return el('div', { class: 'tool-picker' }, input, list);
}

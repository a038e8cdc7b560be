import { shellWord } from '../../lib/shell/quote.ts';
import { printable } from '../../lib/text/printable.ts';

const SLOT = /(?<!\$)\{name\}/g;

/** The variable in which a command of the config gets the subject's name. */
export const NAME_VARIABLE = 'NEXTLINE_NAME';

export const withName = (template: string, name: string): string => template.replace(SLOT, () => name);

export const usesSlot = (template: string, key: string): boolean => new RegExp(`(?<!\\$)\\{${key}\\}`).test(template);

/** Fills in one pass, so that a value which looks like a slot stays as it is. */
export const withSlots = (template: string, slots: Record<string, string>): string =>
  template.replace(/(?<!\$)\{([\w-]+)\}/g, (slot, key: string) =>
    Object.hasOwn(slots, key) ? (slots[key] ?? '') : slot,
  );

/** A pattern of the config, in which the name stands for itself. */
export const patternFor = (source: string, name: string): RegExp =>
  new RegExp(withName(source, name.replace(/[^\w\s]/g, '\\$&')), 'm');

/** The quote that is open at the end of `text`. */
function openQuote(text: string): string {
  let open = '';
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '\\' && open !== "'") at++;
    else if (character === open) open = '';
    else if (!open && (character === '"' || character === "'")) open = character;
  }
  return open;
}

/** A command to run. An unusual name goes in as a variable, whose value a shell never reads as code. */
export function commandFor(template: string, name: string): string {
  if (shellWord(name) === name) return withName(template, name);
  const value = `\${${NAME_VARIABLE}}`;
  return template.replace(SLOT, (_, at: number) => {
    const open = openQuote(template.slice(0, at));
    return open === '"' ? value : `${open}"${value}"${open}`;
  });
}

/** The user's own words on one row. The spaces within a row stay, since they may be inside a quoted argument. */
export const asRow = (text: string): string =>
  printable(text)
    .split(/\\?\n/)
    .map((row) => row.trim())
    .filter(Boolean)
    .join(' ');

/** One shell word that also survives being printed on one line. */
function printedWord(text: string): string {
  if (printable(text) === text && !/[\n\t]/.test(text)) return shellWord(text);
  const bytes = [...Buffer.from(text)].map((byte) => {
    const character = String.fromCharCode(byte);
    return /[\w ./-]/.test(character) ? character : `\\x${byte.toString(16).padStart(2, '0')}`;
  });
  return `$'${bytes.join('')}'`;
}

/** A line to print: prose with commands in it, in which each value, or the path that holds it, is one shell word. */
export function lineFor(template: string, name: string, values: Record<string, string> = {}): string {
  const line = asRow(template);
  const slots = { ...values, name };
  const used = Object.entries(slots).filter(([key]) => usesSlot(line, key));
  if (used.every(([, value]) => shellWord(value) === value)) return withSlots(line, slots);
  const slot = String.raw`\{(?:${used.map(([key]) => key).join('|')})\}`;
  return line.replace(
    new RegExp(String.raw`(["']?)((?:(?<![^\s"'\x60(=])[\w./-]+)?(?<!\$)${slot}(?:[\w./-]*(?:[\w/]|${slot}))*)\1`, 'g'),
    (_, quote: string, word: string, at: number) => {
      // An apostrophe inside a word is prose, and opens no quote.
      const open = openQuote(line.slice(0, at).replace(/(?<=\w)'(?=\w)/g, ''));
      const quoted = printedWord(withSlots(word, slots));
      return quote && open ? `${quote}${quoted}${quote}` : `${open}${quoted}${open}`;
    },
  );
}

// Turns a command that worked once into one that a line or an instruction can name.
import { parseCommandLine } from '../../lib/shell/parse.ts';
import { baseName } from '../../lib/shell/paths.ts';
import { shellWord } from '../../lib/shell/quote.ts';
import { invocationOf } from '../calls/invocation.ts';

/** What was particular to one time, with the placeholder that stands for it. The first that fits is taken. */
const PARTICULARS: [RegExp, string][] = [
  [/^https?:/, '<url>'],
  [/\s/, '<text>'],
  [/\/|^[\w-]+\.[a-z]{1,4}$/i, '<path>'],
  [/^(?![a-z]{2,}\d{1,2}$)[#@]?[\w=-]*\d[\w-]*$/i, '<id>'],
];

function generalWord(word: string, before: string, varying: string[]): string {
  if (word.startsWith('-')) return word;
  // After a flag, a small number is a setting, such as a limit.
  if (before.startsWith('-') && /^\d{1,3}$/.test(word)) return word;
  const placeholder = PARTICULARS.find(([pattern]) => pattern.test(word))?.[1];
  if (placeholder === '<path>' && /^--[a-z]+$/.test(before)) return `<${before.slice(2)}>`;
  return placeholder ?? (varying.includes(word) ? '<value>' : shellWord(word));
}

/** A command with placeholders for its ids, paths, texts and `varying` words. A program run from a folder goes by its name. */
export function generalCommand(line: string, varying: string[] = []): string {
  const [comment = ''] = / # in .*/.exec(line) ?? [];
  const commands = parseCommandLine(line).commands.map((command) => {
    const { program, name, args, text } = command;
    const start = ` ${text} `.indexOf(` ${name.text} `);
    if (program === 'cd' || start < 0) return text;
    const wrappers = text.slice(0, start).replace(/^(?:\w+=\S* )+/, '');
    const { verb } = invocationOf(command);
    const words = args.map(({ text: word }, at) =>
      verb.includes(word) ? word : generalWord(word, args[at - 1]?.text ?? '', varying),
    );
    const once = words.filter((word, at) => !word.startsWith('<') || word !== words[at - 1]);
    return [wrappers + (name.text.startsWith('/') ? baseName(name.text) : name.text), ...once].join(' ');
  });
  return commands.length > 0 ? commands.join(' && ') + comment : line;
}

const OVERRIDES =
  /^(?:sudo|-[fyD]|--(?:(?:force|skip|allow|ignore|break|unsafe|dangerously)\b.*|yes|hard|admin|insecure|overwrite|no-(?:verify|gpg-sign|check.*)))$/;
const REHEARSES = /^--(?:dry-?run|check|preview|simulate)$/;

/** Whether a remedy only got past a safeguard, did for real what was to be rehearsed, or holds a credential. */
export function isUnsafe(remedy: string, failed: string): boolean {
  const [now = [], before = []] = [remedy, failed].map((command) => command.split(/[ =]/));
  const rehearses = (words: string[]) => words.some((word) => REHEARSES.test(word));
  const overrides = now.some((word) => OVERRIDES.test(word) && !before.includes(word));
  return overrides || (rehearses(before) && !rehearses(now)) || remedy.includes('[masked]');
}

/** A message without the words that were particular to one time: those that some of the others lack. */
export const sharedWords = (message: string, others: string[]): string =>
  message
    .replace(/\S+/g, (word) => (others.every((other) => other.includes(word)) ? word : '…'))
    .replace(/…(?: …)+/g, '…');

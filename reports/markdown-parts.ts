// The pieces of a Markdown report. Text from a transcript stays text in each.
import { clip, oneLine } from '../lib/text/printable.ts';
import type { Section } from './sections.ts';

/** These keep a report well under the 65,536 characters of a GitHub comment. */
export const MAX_ROWS = 30;
export const MAX_ITEMS = 15;

/** Inside a code span, markup, links and mentions are only text. */
export function code(text: string, limit = 160): string {
  const plain = clip(oneLine(text), limit);
  const fence = '`'.repeat(1 + Math.max(0, ...(plain.match(/`+/g) ?? []).map((run) => run.length)));
  return fence.length > 1 ? `${fence} ${plain} ${fence}` : `\`${plain || ' '}\``;
}

export const prose = (text: string) =>
  oneLine(text).replace(/[\\*_[\]<>&~@#!|`]/g, (character) => `&#${character.charCodeAt(0)};`);
/** Our own sentences put text from a transcript in backticks. */
export const sentence = (text: string) =>
  text
    .split('`')
    .map((part, at) => (at % 2 === 1 ? code(part) : part.replace(/[<[@]/g, prose)))
    .join('');

export function limited(items: string[], limit: number): string {
  const more = items.length > limit ? [`\nAnd ${items.length - limit} more: see the HTML or JSON report.`] : [];
  return [...items.slice(0, limit), ...more].join('\n');
}

export function table({ head, rows, note, texts = 1 }: Section, codeColumns = texts): string {
  const row = (cells: string[]) => `| ${cells.map((cell) => cell.replace(/\\*\|/g, '\\|')).join(' | ')} |`;
  const body = rows.map((cells) => row(cells.map((cell, at) => (at < codeColumns ? code(cell) : cell))));
  return [row(head), row(head.map(() => '---')), limited(body, MAX_ROWS), ...(note ? ['', note] : [])].join('\n');
}

export const folded = (title: string, body: string) => `<details><summary>${title}</summary>\n\n${body}\n\n</details>`;

import Table from 'cli-table3';
import { placeOf } from '../../analyzer/figures.ts';
import type { Place } from '../../analyzer/showing.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { widthOf } from '../../lib/text/width.ts';
import type { Section } from '../sections.ts';

export interface Look {
  /** Columns. The default is 80. */
  width?: number;
  colour?: boolean;
}

const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
} as const;
const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid middle';
const GAP = 2;
/** Holds "13 of 13" together while a sentence is wrapped. */
const GLUE = '\u00a0';

export type Style = keyof typeof CODES;

/** Breaks text at its spaces, and inside a word only where that word alone is too wide. */
function wrap(text: string, width: number): string[] {
  const rows: string[] = [];
  for (let word of text.split(' ')) {
    const row = rows.at(-1);
    if (row !== undefined && widthOf(row) + 1 + widthOf(word) <= width) rows[rows.length - 1] = `${row} ${word}`;
    else {
      while (widthOf(word) > width) {
        rows.push(startOf(word, width));
        word = word.slice(rows.at(-1)?.length);
      }
      rows.push(word);
    }
  }
  return rows;
}

function startOf(text: string, width: number): string {
  const characters = [...text.slice(0, 2 * width)].slice(0, width);
  while (widthOf(characters.join('')) > width) characters.pop();
  return characters.join('');
}

/** Lays text out for a terminal. Whatever it is given must already be printable. */
export class Screen {
  readonly width: number;
  private readonly colour: boolean;

  constructor({ width = 80, colour = false }: Look) {
    this.width = Math.max(40, Math.min(width, 200));
    this.colour = colour;
  }

  paint(style: Style, text: string): string {
    const [on, off] = CODES[style];
    return this.colour && text ? `\x1b[${on}m${text}\x1b[${off}m` : text;
  }

  /** Wraps prose. `lead` starts the first row, and the other rows are indented as far. */
  paragraph(text: string, lead = ''): string {
    const indent = widthOf(lead);
    const rows = wrap(text.replace(/(?<=\d) of (?=\d)/g, `${GLUE}of${GLUE}`), Math.min(this.width, 120) - indent);
    const wrapped = rows.join(`\n${' '.repeat(indent)}`).replaceAll(GLUE, ' ');
    return lead + wrapped.replace(/`[^`]+`/g, (span) => this.paint('cyan', span));
  }

  /** Untrusted text on one row, cut to `width` columns. */
  fit(text: string, width: number): string {
    const plain = oneLine(text);
    return widthOf(plain) <= width ? plain : `${startOf(plain, width - 1)}…`;
  }

  /** As `fit`, on up to two rows. */
  fitTwoRows(text: string, width: number): string {
    const [first = '', ...rest] = wrap(oneLine(text), width);
    return rest.length > 0 ? `${first}\n${this.fit(rest.join(' '), width)}` : first;
  }

  /** `file:row`, without the start of the path where it is too long. */
  place(place: Place, width: number): string {
    const characters = [...placeOf(place)];
    if (widthOf(characters.join('')) <= width) return characters.join('');
    const tail = characters.slice(1 - width);
    while (widthOf(tail.join('')) > width - 1) tail.shift();
    return `…${tail.join('')}`;
  }

  /** The columns that are left for one more, beside the given ones. */
  roomBeside(rows: string[][]): number {
    const widest = (column: number) => Math.max(...rows.flatMap((row) => (row[column] ?? '').split('\n').map(widthOf)));
    const used = (rows[0] ?? []).reduce((sum, _, column) => sum + widest(column) + GAP, 0);
    return Math.max(8, this.width - used);
  }

  table(head: string[], rows: string[][]): string {
    const table = new Table({
      head: head.map((title) => this.paint('dim', title)),
      chars: Object.fromEntries(BORDERS.split(' ').map((name) => [name, ''])),
      style: { head: [], border: [], 'padding-left': 0, 'padding-right': GAP },
    });
    table.push(...rows);
    return table
      .toString()
      .split('\n')
      .map((row) => row.trimEnd())
      .join('\n');
  }

  section({ title, head, rows: all, note }: Section, maxRows = 40): string {
    let rows = all.slice(0, maxRows);
    const room = () => this.roomBeside([head, ...rows].map((row) => row.slice(1)));
    if (room() < 16) rows = rows.map((row) => row.map((cell, at) => (at > 0 ? cell.replaceAll(', ', '\n') : cell)));
    const width = room();
    const body = rows.map(([name = '', ...cells]) => [this.fit(name, width), ...cells]);
    const more = all.length > maxRows ? `And ${all.length - maxRows} more: see --json.` : undefined;
    const notes = [more, note].flatMap((text) => (text ? this.paint('dim', this.paragraph(text)) : []));
    return [this.paint('bold', title), this.table(head, body), ...notes].join('\n');
  }
}

/** A CI runner obeys a row that starts with `::`, and `##[` or `##vso[` anywhere in one. A space breaks each. */
const inert = (text: string) => text.replace(/^([^\S\n]*):(?=:)/gm, '$1: ').replace(/##(?=(?:vso)?\[)/g, '## ');

/** The whole of a report, from its parts. */
export const blocks = (parts: (string | false | undefined)[]): string =>
  `${inert(parts.filter(Boolean).join('\n\n'))}\n`;

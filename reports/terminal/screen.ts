import Table from 'cli-table3';
import wrapAnsi from 'wrap-ansi';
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
const NARROWEST = 14;
const GLUE = '\u00a0';
/** No row breaks inside "13 of 13", or before a marker, which an agent that reads the report would take for a line. */
const UNBROKEN = /(?<=\d) (?=of \d)|(?<=\d of) (?=\d)| (?=\W{0,3}next(?: steps?)?:)/gi;

export type Style = keyof typeof CODES;

/** Breaks text at its spaces, and inside a word only where that word alone is too wide. */
const wrap = (text: string, width: number) =>
  wrapAnsi(text.replace(UNBROKEN, GLUE), width, { hard: true }).replaceAll(GLUE, ' ').split('\n');

const startOf = (text: string, width: number) =>
  wrapAnsi(text.slice(0, 2 * width + 2), width, { hard: true, wordWrap: false, trim: false }).split('\n')[0];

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
    const rows = wrap(text, Math.min(this.width, 120) - indent);
    const wrapped = rows.join(`\n${' '.repeat(indent)}`);
    return lead + wrapped.replace(/`[^`]+`/g, (span) => this.paint('cyan', span));
  }

  /** Untrusted text on one row, cut to `width` columns. */
  fit(text: string, width: number): string {
    const plain = oneLine(text);
    return widthOf(plain) <= width ? plain : `${startOf(plain, width - 1)}…`;
  }

  /** As `fit`, on up to two rows. */
  fitTwoRows(text: string, width: number): string {
    const [first = '', ...rest] = wrap(oneLine(text).slice(0, 4 * width), width);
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

  /** `seeMore` tells how to see the rows past `maxRows`. */
  section(section: Section, maxRows = 40, seeMore = 'see --json'): string {
    const { title, rows, note, stacked } = section;
    const shown = { ...section, rows: rows.slice(0, maxRows) };
    const more = rows.length > maxRows ? `And ${rows.length - maxRows} more: ${seeMore}.` : undefined;
    const notes = [more, note].flatMap((text) => (text ? this.paint('dim', this.paragraph(text)) : []));
    return [this.paint('bold', title), stacked ? this.stacked(shown) : this.sideBySide(shown), ...notes].join('\n');
  }

  /** The first cell of each row gets the room that the others leave. */
  private sideBySide({ head, rows: given }: Section): string {
    const roomIn = (rows: string[][]) => this.roomBeside([head, ...rows].map((row) => row.slice(1)));
    const listsBroken = (row: string[]) => row.map((cell, at) => (at > 0 ? cell.replaceAll(', ', '\n') : cell));
    const rows = roomIn(given) < 16 ? given.map(listsBroken) : given;
    const room = roomIn(rows);
    return this.table(
      head,
      rows.map(([name = '', ...cells]) => [this.fit(name, room), ...cells]),
    );
  }

  /** Each row has its id and its figures, the last of which may wrap. Its other texts stand below them. */
  private stacked({ head, rows, texts = 1 }: Section): string {
    const [titles = [], ...figures] = [head, ...rows].map((row) => row.toSpliced(1, texts - 1));
    const room = Math.max(NARROWEST, this.roomBeside([titles, ...figures].map((row) => row.slice(0, -1))));
    const lasts = figures.map((row) => wrap(row.at(-1) ?? '', room));
    const cells = figures.map((row, at) => row.with(-1, lasts[at]?.join('\n') ?? ''));
    const drawn = this.table(titles, cells).split('\n');
    const indent = ' '.repeat(widthOf(rows[0]?.[0] ?? '') + GAP);
    const below = (row: string[]) =>
      this.fitTwoRows(row.slice(1, texts).join(': '), this.width - indent.length)
        .split('\n')
        .map((text) => indent + this.paint('cyan', text));
    const heading = drawn.splice(0, 1);
    return [...heading, ...rows.flatMap((row, at) => [...drawn.splice(0, lasts[at]?.length), ...below(row)])].join(
      '\n',
    );
  }
}

/** A CI runner obeys a row that starts with `::`, and `##[` or `##vso[` anywhere in one. A space breaks each. */
const inert = (text: string) => text.replace(/^([^\S\n]*):(?=:)/gm, '$1: ').replace(/##(?=(?:vso)?\[)/g, '## ');

/** The whole of a report, from its parts. */
export const blocks = (parts: (string | false | undefined)[]): string =>
  `${inert(parts.filter(Boolean).join('\n\n'))}\n`;

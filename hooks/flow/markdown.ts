export interface Section {
  title: string;
  level: number;
  /** The lines under the heading, with those of its subsections. */
  lines: string[];
}

export const withoutComments = (text: string): string => text.replace(/<!--[\s\S]*?(?:-->|$)/g, '');

const linesOf = (text: string) => text.split(/\r\n?|\n/);

/** The same lines, with those of code blocks blanked: an example of a heading or a table is neither. */
function outsideCode(lines: string[]): string[] {
  let fence = '';
  return lines.map((line) => {
    const mark = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (!fence && !mark) return line;
    if (!fence) fence = mark ?? '';
    else if (mark?.startsWith(fence)) fence = '';
    return '';
  });
}

function headingAt(lines: string[], at: number): Omit<Section, 'lines'> | undefined {
  const line = lines[at]?.trim() ?? '';
  const [, marks, title] = /^(#{1,6})\s+(.*)/.exec(line) ?? [];
  if (marks && title) return { title: title.replace(/ #+$/, ''), level: marks.length };
  const underline = /^(?:={3,}|-{3,})$/.exec(lines[at + 1]?.trim() ?? '')?.[0];
  if (underline && /^[^|>*-][^|]*$/.test(line)) return { title: line, level: underline[0] === '=' ? 1 : 2 };
  return /^\*\*[^*]+\*\*:?$/.test(line) ? { title: line, level: 7 } : undefined;
}

export function sectionsOf(text: string): Section[] {
  const lines = linesOf(withoutComments(text));
  const prose = outsideCode(lines);
  const sections: Section[] = [];
  let open: Section[] = [];
  for (const [at, line] of lines.entries()) {
    const heading = headingAt(prose, at);
    if (heading) open = open.filter(({ level }) => level < heading.level);
    for (const section of open) section.lines.push(line);
    if (heading) {
      const section = { ...heading, lines: [] };
      sections.push(section);
      open.push(section);
    }
  }
  return sections;
}

const plain = (title: string) =>
  `${title
    .toLowerCase()
    .replace(/^[\d.]+ /, '')
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(' ')} `;

/** The text under a heading, whatever its level, case, numbering or emphasis. Without a heading, the whole text. */
export function sectionText(text: string, title: string | undefined): string | undefined {
  if (title === undefined) return withoutComments(text);
  const sections = sectionsOf(text);
  const wanted = plain(title);
  const found =
    sections.find((each) => plain(each.title) === wanted) ??
    sections.find((each) => plain(each.title).startsWith(wanted));
  return found?.lines.join('\n');
}

const cellsOf = (row: string) =>
  row
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.replace(/[*_`]/g, '').trim());

const BLANK = /^(?:[-–—?]*|\.{3}|…)$/;
const PLACEHOLDER = /^(?:<(?!\w+:\/\/)[^<>]*>|\{.*\}|\[[^\]]{2,}\]|todo|tbd|\(?e\.g\. .*)$/i;

/** A template's row has a placeholder in it, or nothing but its label in the first column. */
function isFilled(cells: string[], columns: number): boolean {
  const content = columns > 1 ? cells.slice(1) : cells;
  return !cells.some((cell) => PLACEHOLDER.test(cell)) && content.some((cell) => !BLANK.test(cell));
}

export function filledRows(text: string): number {
  let count = 0;
  let columns = 0;
  for (const line of outsideCode(linesOf(text))) {
    const cells = cellsOf(line);
    if (!line.includes('|')) columns = 0;
    else if (columns === 0 && cells.every((cell) => /^:?-+:?$/.test(cell))) columns = cells.length;
    else if (columns > 0 && isFilled(cells, columns)) count++;
  }
  return count;
}

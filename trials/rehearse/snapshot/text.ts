// The snapshot as a file: for each scenario, each command and the lines that it printed.
import { shellWord } from '../../../lib/shell/quote.ts';
import { oneLine } from '../../../lib/text/printable.ts';
import { UserError } from '../../../lib/text/user-error.ts';
import type { RehearsedStep } from '../stand-in.ts';

const VERSION = 1;
const HEADER = /^\s*# nextline snapshot, version (\d+)\s*$/m;
const READING = '# Lines are read with ';
const COMMAND = '$ ';

/** A command's row, and then the rows of its lines. */
export interface SnapshotStep {
  rows: string[];
  /** The number of each row, where it was read from a file. */
  numbers?: number[];
}

export interface Snapshot {
  /** The flags that decide what a line is, as they are typed. */
  reading: string;
  scenarios: Map<string, SnapshotStep[]>;
}

export const readingOf = ({ hints, markers }: { hints: boolean; markers: string[] }): string =>
  oneLine(
    [...(hints ? ['--hints'] : []), ...[...new Set(markers)].sort().map((each) => `--marker ${shellWord(each)}`)].join(
      ' ',
    ),
  );

/** A step as it was printed. Of a command of several rows, the first is enough to know it by. */
export function rowsOf({ did, lines }: RehearsedStep): SnapshotStep {
  const [command = '', ...more] = did.trim().split('\n');
  const printed = lines.flatMap(({ text, hint }) =>
    text.split('\n').map((row, at) => `  ${at > 0 ? '     ' : hint ? 'hint:' : 'next:'} ${row}`.trimEnd()),
  );
  return { rows: [`${COMMAND}${oneLine(command)}${more.length > 0 ? ' …' : ''}`, ...printed.filter(Boolean)] };
}

/** The command or the line in a row. */
export const textOfRow = (row: string): string => row.replace(/^\$ |^\s*(?:next:|hint:)?\s*/, '');

export function snapshotText({ reading, scenarios }: Snapshot): string {
  const head = [
    `# nextline snapshot, version ${VERSION}`,
    '# The lines that each command printed. To renew it: nextline rehearse --update-snapshot',
    ...(reading ? [READING + reading] : []),
  ];
  const parts = [...scenarios].map(([name, steps]) => [`[${name}]`, ...steps.flatMap(({ rows }) => rows)]);
  return `${[head, ...parts].map((rows) => rows.join('\n')).join('\n\n')}\n`;
}

/** Throws unless this release may read the text, or write over it. `name` is what the user calls the file. */
export function assertSnapshot(text: string, name: string): void {
  const version = HEADER.exec(text)?.[1];
  if (version === undefined) {
    throw new UserError(
      `${name} is no snapshot: it lacks the row "# nextline snapshot, version ${VERSION}". Restore it, or delete it and run nextline rehearse --update-snapshot.`,
    );
  }
  if (Number(version) > VERSION)
    throw new UserError(
      `${name} is of version ${version}, and this nextline reads version ${VERSION}. Upgrade nextline.`,
    );
}

/** A row that no command printed, such as a merge's marker, is kept, and so shows as a difference. */
export function parseSnapshot(text: string, name: string): Snapshot {
  assertSnapshot(text, name);
  const snapshot: Snapshot = { reading: '', scenarios: new Map() };
  let steps: SnapshotStep[] | undefined;
  for (const [index, row] of text
    .split(/\r\n?|\n/)
    .map((each) => each.trimEnd())
    .entries()) {
    if (row.startsWith(READING)) snapshot.reading = row.slice(READING.length);
    if (row === '' || row.startsWith('#')) continue;
    const scenario = /^\[(.+)\]$/.exec(row)?.[1];
    if (scenario !== undefined) {
      steps = snapshot.scenarios.get(scenario) ?? [];
      snapshot.scenarios.set(scenario, steps);
      continue;
    }
    if (!steps) {
      throw new UserError(
        `${name}:${index + 1}: this row is in no scenario. Restore the file, or run nextline rehearse --update-snapshot.`,
      );
    }
    if (row.startsWith(COMMAND) || steps.length === 0) steps.push({ rows: [], numbers: [] });
    steps.at(-1)?.rows.push(row);
    steps.at(-1)?.numbers?.push(index + 1);
  }
  return snapshot;
}

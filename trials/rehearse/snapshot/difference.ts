// How what a scenario printed differs from the snapshot.
import { diffArrays } from 'diff';
import { quoted } from '../../../analyzer/findings/findings.ts';
import { Masker, match } from './stable.ts';
import { type SnapshotStep, textOfRow } from './text.ts';

interface DiffRow {
  sign: ' ' | '-' | '+';
  text: string;
  /** Its row in the snapshot's file. */
  number?: number | undefined;
}

export interface Difference {
  /** Of the first step that differs. */
  sentence: string;
  /** The line, or else the command, that the sentence is about. */
  text: string;
  row: number;
  diff: string[];
}

/** Pairs the items of two lists. An item that the other list lacks is paired with nothing. */
function aligned<T>(stored: T[], now: T[], isSame: (stored: T, now: T) => boolean): [T | undefined, T | undefined][] {
  const [left, right] = [[...stored], [...now]];
  return diffArrays(stored, now, { comparator: isSame }).flatMap(({ added, removed, count }) =>
    Array.from({ length: count }, (): [T | undefined, T | undefined] => [
      added ? undefined : left.shift(),
      removed ? undefined : right.shift(),
    ]),
  );
}

/** Steps are paired by their commands first, so that a line is set against what the same step printed before. */
function diffOf(stored: SnapshotStep[], now: SnapshotStep[], typed: string): DiffRow[][] {
  const ids = new Map<string, string>();
  const agrees = ([mask, value]: [string, string]) => {
    if (!ids.has(mask) && ![...ids.values()].includes(value)) ids.set(mask, value);
    return ids.get(mask) === value;
  };
  const fits = (one = '', other = '') => match(one, other) !== undefined;
  const rowsOf = (step?: SnapshotStep) => step?.rows.map((text, at) => ({ text, number: step.numbers?.[at] })) ?? [];
  const steps = aligned(stored, now, (one, other) => fits(one.rows[0], other.rows[0])).map(([one, other]) =>
    aligned(rowsOf(one), rowsOf(other), (a, b) => fits(a.text, b.text)).flatMap(([was, is]): DiffRow[] => {
      if (was && is && match(was.text, is.text)?.every(agrees)) return [{ sign: ' ', ...was }];
      return [...(was ? [{ sign: '-' as const, ...was }] : []), ...(is ? [{ sign: '+' as const, ...is }] : [])];
    }),
  );
  const masker = new Masker(typed, ids);
  for (const row of steps.flat()) if (row.sign === '+') row.text = masker.stable(row.text) ?? row.text;
  return steps;
}

const isChanged = (rows: DiffRow[] = []) => rows.some(({ sign }) => sign !== ' ');

function sentenceOf([command, ...lines]: DiffRow[]): Pick<Difference, 'sentence' | 'text'> {
  const [was, is] = ['-', '+'].map((sign) => lines.find((row) => row.sign === sign));
  const show = (row?: DiffRow) => quoted(textOfRow(row?.text ?? ''), 160);
  const about = (row: DiffRow | undefined, sentence: string) => ({ sentence, text: textOfRow(row?.text ?? '') });
  const ran = show(command);
  if (command?.sign === '+') return about(command, `${ran} ran, and the snapshot does not have it.`);
  if (command?.sign === '-') return about(command, `${ran} is in the snapshot, and did not run.`);
  if (was && is) return about(is, `${ran} printed ${show(is)}, where the snapshot has ${show(was)}.`);
  if (was) return about(was, `${ran} no longer prints ${show(was)}.`);
  return about(is, `${ran} printed ${show(is)}, which the snapshot does not have.`);
}

/** The hunks of a unified diff, with each step that differs and the one before it. */
function hunksOf(name: string, steps: DiffRow[][]): string[] {
  const isShown = (at: number) => at >= 0 && (isChanged(steps[at]) || isChanged(steps[at + 1]));
  const hunks: DiffRow[][] = [];
  for (const [at, rows] of steps.entries()) {
    if (isShown(at) && !isShown(at - 1)) hunks.push([]);
    if (isShown(at)) hunks.at(-1)?.push(...rows);
  }
  let shift = 0;
  return hunks.flatMap((rows) => {
    const start = rows.find(({ number }) => number)?.number ?? 0;
    const [before = 0, after = 0] = ['+', '-'].map((other) => rows.filter(({ sign }) => sign !== other).length);
    const heading = `@@ -${start},${before} +${start + shift},${after} @@ [${name}]`;
    shift += after - before;
    return [heading, ...rows.map(({ sign, text }) => sign + text)];
  });
}

/** Undefined where there is none. */
export function differenceOf(name: string, stored: SnapshotStep[], now: SnapshotStep[], typed: string) {
  const steps = diffOf(stored, now, typed);
  const changed = steps.filter(isChanged);
  if (!changed[0]) return undefined;
  const diff = hunksOf(name, steps);
  const rows = steps.flat();
  const upToChange = rows.slice(0, rows.findIndex(({ sign }) => sign !== ' ') + 1);
  const row = upToChange.findLast(({ number }) => number)?.number ?? 1;
  return { ...sentenceOf(changed[0]), row, diff } satisfies Difference;
}

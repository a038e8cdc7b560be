import { groupBy } from '../../lib/text/lists.ts';
import type { Invocation } from '../calls/invocation.ts';

/** A row of a call's output that one of its parts echoed. */
export interface Divider {
  part: number;
  offset: number;
}

function echoedRow({ program, command }: Invocation, next: Invocation | undefined): string | undefined {
  if (program !== 'echo' || command.captured || next?.command.piped) return undefined;
  if (command.args.some(({ dynamic }) => dynamic)) return undefined;
  const typed = command.args.map(({ text }) => text).filter((text) => text !== '-e');
  return typed
    .join(' ')
    .split(/\\n|\n/)
    .map((row) => row.trim())
    .find(Boolean);
}

/** Agents part a chain's outputs with `echo "---"`. A text counts when it came out as often as it was echoed. */
export function dividersIn(parts: Invocation[], rowsOf: () => string[]): Divider[] {
  const echoes = parts.flatMap((each, part) => {
    const text = echoedRow(each, parts[part + 1]);
    return text ? [{ part, text }] : [];
  });
  if (echoes.length === 0) return [];
  const printed = groupBy(rowsOf().entries(), ([, row]) => row.trim());
  const dividers = [...groupBy(echoes, ({ text }) => text)].flatMap(([text, same]) => {
    const rows = printed.get(text) ?? [];
    return rows.length === same.length ? same.map(({ part }, nth) => ({ part, offset: rows[nth]?.[0] ?? 0 })) : [];
  });
  dividers.sort((a, b) => a.part - b.part);
  return dividers.every(({ offset }, at) => offset > (dividers[at - 1]?.offset ?? -1)) ? dividers : [];
}

/** The first and last part that ran between the dividers around a row. */
export function stretchAt(offset: number, dividers: Divider[], parts: number): [number, number] {
  const above = dividers.findLast((divider) => divider.offset <= offset);
  const below = dividers.find((divider) => divider.offset > offset);
  return [above ? above.part + 1 : 0, (below?.part ?? parts) - 1];
}

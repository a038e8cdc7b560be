import { groupBy } from '../../lib/text/lists.ts';
import type { Line } from '../analysis.ts';
import { patternOf } from '../lines/identity.ts';

export interface Change {
  kind: 'reworded' | 'added' | 'removed';
  source: string;
  before: Pick<Line, 'id' | 'text' | 'template'> | null;
  after: Pick<Line, 'id' | 'text' | 'template'> | null;
}

/** Only the lines shown most are tried against each other, which keeps the pairing quick. */
const MAX_PAIRED = 100;

const wordsOf = (line: Line) =>
  new Set(
    patternOf(line.text)
      .toLowerCase()
      .match(/[\w<>-]+/g),
  );

/** Above 0 for lines that give one piece of advice in other words. */
function likeness(before: Line, after: Line): number {
  const [old, fresh] = [wordsOf(before), wordsOf(after)];
  const shared = [...old].filter((word) => fresh.has(word)).length;
  const overlap = shared / (old.size + fresh.size - shared);
  const namesCommand = ({ ask }: Line) => ask !== null && ask !== 'write' && ask !== 'read';
  if (namesCommand(before) && namesCommand(after)) return before.ask === after.ask ? 1 + overlap : 0;
  return overlap >= 0.4 ? overlap : 0;
}

/** The lines that only one side has. Two from one source that ask for the same thing are one line, reworded. */
export function changesBetween(before: Line[], after: Line[]): Change[] {
  const only = (lines: Line[], others: Line[]) => {
    const ids = new Set(others.map(({ id }) => id));
    return groupBy(
      lines.filter(({ id }) => !ids.has(id)).sort((a, b) => b.showings - a.showings),
      ({ source }) => source,
    );
  };
  const [gone, come] = [only(before, after), only(after, before)];
  const brief = ({ id, text, template }: Line) => ({ id, text, template });
  return [...new Set([...gone.keys(), ...come.keys()])].flatMap((source) => {
    const [olds, news] = [new Set(gone.get(source)), new Set(come.get(source))];
    const pairs = [...olds]
      .slice(0, MAX_PAIRED)
      .flatMap((old) => [...news].slice(0, MAX_PAIRED).map((fresh) => ({ old, fresh, score: likeness(old, fresh) })));
    const changes: Change[] = [];
    for (const { old, fresh } of pairs.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)) {
      if (!olds.has(old) || !news.has(fresh)) continue;
      olds.delete(old);
      news.delete(fresh);
      changes.push({ kind: 'reworded', source, before: brief(old), after: brief(fresh) });
    }
    for (const old of olds) changes.push({ kind: 'removed', source, before: brief(old), after: null });
    for (const fresh of news) changes.push({ kind: 'added', source, before: null, after: brief(fresh) });
    return changes;
  });
}

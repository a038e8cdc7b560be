import { groupBy } from '../../text/lists.ts';
import { UserError } from '../../text/user-error.ts';
import type { Analysis, Line } from '../analysis.ts';
import { rateOf } from '../figures.ts';
import { differenceInterval } from '../findings/interval.ts';
import { tally } from '../findings/tally.ts';
import { byRepeat } from '../judge/repeats.ts';
import type { Showing } from '../showing.ts';
import { changesBetween } from './changes.ts';
import type { Comparison, Contrast, Side } from './comparison.ts';
import { weigh } from './verdict.ts';

function sideOf(lines: Line[] = [], showings: Showing[] = []): Side | null {
  const [worst] = lines.map(({ repeat }) => repeat).sort((a, b) => byRepeat(a, b) || b.of - a.of);
  if (!worst) return null;
  const { sessions, compliance, interval } = tally(showings);
  return {
    showings: showings.length,
    sessions,
    compliance,
    interval,
    repeat: worst,
    unsatisfiable: lines.filter((line) => line.unsatisfiable).length,
  };
}

function contrast(name: string, before: Side | null, after: Side | null): Contrast {
  if (!before?.compliance.of || !after?.compliance.of) return { name, before, after, difference: null, interval: null };
  const [from, to] = [rateOf(before.compliance), rateOf(after.compliance)];
  const interval =
    before.interval &&
    after.interval &&
    differenceInterval({ ...before.interval, rate: from }, { ...after.interval, rate: to });
  return { name, before, after, difference: Math.round((to - from) * 1e4) / 1e4, interval };
}

function sidesOf(analysis: Analysis, label: string) {
  const lines = analysis.lines.filter((line) => !line.boilerplate);
  if (lines.length === 0)
    throw new UserError(`The ${label} side holds no line, so there is nothing to compare. Check its path and filters.`);
  const sourceOf = new Map(lines.map(({ id, source }) => [id, source]));
  const showings = analysis.showings.filter(({ line }) => sourceOf.has(line));
  const shownBy = groupBy(showings, ({ line }) => sourceOf.get(line));
  const sources = [...groupBy(lines, ({ source }) => source)].map(
    ([source, some]) => [source, sideOf(some, shownBy.get(source))] as const,
  );
  return { lines, overall: sideOf(lines, showings), sources: new Map(sources) };
}

/** What changed between two analyses, and whether that is for the better. Boilerplate is left out. */
export function compare(before: Analysis, after: Analysis): Comparison {
  const [old, fresh] = [sidesOf(before, 'before'), sidesOf(after, 'after')];
  const size = ({ before, after }: Contrast) => (before?.showings ?? 0) + (after?.showings ?? 0);
  const sources = [...new Set([...old.sources.keys(), ...fresh.sources.keys()])]
    .map((name) => contrast(name, old.sources.get(name) ?? null, fresh.sources.get(name) ?? null))
    .sort((a, b) => size(b) - size(a));
  const overall = contrast('overall', old.overall, fresh.overall);
  const changes = changesBetween(old.lines, fresh.lines);
  return { version: 1, ...weigh(overall, sources, changes, before, after), overall, sources, changes };
}

import { groupBy } from '../../lib/text/lists.ts';
import { UserError } from '../../lib/text/user-error.ts';
import type { Analysis, Dimension } from '../analysis.ts';
import { rateOf } from '../figures.ts';
import { breakdown, tally } from '../findings/tally.ts';
import { isBinding } from '../gate/binding.ts';
import { byRepeat } from '../judge/repeats.ts';
import { differenceInterval } from '../statistics/interval.ts';
import { rounded } from '../statistics/numbers.ts';
import { compareAlike } from './alike.ts';
import { changesBetween } from './changes.ts';
import type { Circumstance, Comparison, Contrast, GroupContrast, Side } from './comparison.ts';
import { weigh } from './conclusion.ts';
import { gradesBetween } from './grades.ts';
import { mixBetween } from './mix.ts';
import type { Run } from './runs.ts';
import { withSharedIds } from './same-lines.ts';
import { type Sample, samplesOf } from './sample.ts';

export interface CompareOptions {
  /** Sets showings against each other though these differ. */
  across?: Circumstance[];
  /** Breakdowns to add. */
  by?: Dimension[];
  /** The runs of each side, with their outcomes. */
  runs?: [Run[], Run[]];
}

type Part = Pick<Sample, 'lines' | 'observed'>;

const NOTHING: Part = { lines: [], observed: [] };

function sideOf({ lines, observed }: Part): Side | null {
  const [worst] = lines.map(({ repeat }) => repeat).sort((a, b) => byRepeat(a, b) || b.of - a.of);
  if (!worst) return null;
  const { showings, sessions, compliance, interval } = tally(observed.map(({ showing }) => showing));
  const unsatisfiable = lines.filter((line) => line.unsatisfiable).length;
  return { showings, sessions, compliance, interval, repeat: worst, unsatisfiable };
}

function contrast(name: string, old = NOTHING, fresh = NOTHING): Contrast {
  const [before, after] = [sideOf(old), sideOf(fresh)];
  if (!before?.compliance.of || !after?.compliance.of)
    return { name, before, after, difference: null, interval: null, alike: null };
  const [from, to] = [rateOf(before.compliance), rateOf(after.compliance)];
  const interval =
    before.interval &&
    after.interval &&
    differenceInterval({ ...before.interval, rate: from }, { ...after.interval, rate: to });
  const alike = compareAlike(old.observed, fresh.observed);
  return { name, before, after, difference: rounded(to - from), interval, alike };
}

function bySource({ lines, observed }: Sample): Map<string, Part> {
  const shown = groupBy(observed, ({ source }) => source);
  const sources = [...groupBy(lines, ({ source }) => source)];
  return new Map(sources.map(([source, some]) => [source, { lines: some, observed: shown.get(source) ?? [] }]));
}

function sourceContrasts(before: Sample, after: Sample): Contrast[] {
  const [old, fresh] = [bySource(before), bySource(after)];
  const size = (each: Contrast) => (each.before?.showings ?? 0) + (each.after?.showings ?? 0);
  return [...new Set([...old.keys(), ...fresh.keys()])]
    .map((name) => contrast(name, old.get(name), fresh.get(name)))
    .sort((a, b) => size(b) - size(a));
}

function groupContrasts(samples: [Sample, Sample], by: Dimension): GroupContrast[] {
  const [old = [], fresh = []] = samples.map(({ observed }) => observed.map(({ showing }) => showing));
  const talliesOf = (showings: typeof old) =>
    new Map(breakdown(showings, by).map(({ name, ...counts }) => [name, counts]));
  const [before, after] = [talliesOf(old), talliesOf(fresh)];
  return breakdown([...old, ...fresh], by).map(({ name }) => ({
    name,
    before: before.get(name) ?? null,
    after: after.get(name) ?? null,
  }));
}

const methodOf = ({ settings }: Analysis) => JSON.stringify([settings.window, settings.hints, settings.markers]);

/** What changed between two analyses, and whether that is for the better. Boilerplate and conditional advice are left out. */
export function compare(
  before: Analysis,
  after: Analysis,
  { across = [], by = [], runs }: CompareOptions = {},
): Comparison {
  const sides = withSharedIds(before, after);
  const [old, fresh] = [sides[0].lines.filter(isBinding), sides[1].lines.filter(isBinding)];
  if (old.length + fresh.length === 0 && !runs) {
    throw new UserError(
      'Neither side holds a line, so there is nothing to compare. Try --hints or --marker, or give the runs an --outcome.',
    );
  }
  const changes = changesBetween(old, fresh);
  const samples = samplesOf(sides, changes, across);
  const figures = {
    overall: contrast('overall', ...samples),
    sources: sourceContrasts(...samples),
    breakdowns: Object.fromEntries(by.map((dimension) => [dimension, groupContrasts(samples, dimension)])),
    changes,
    mix: mixBetween(...samples),
    ...(runs && { outcomes: gradesBetween(...runs, across) }),
  };
  const { verdict, reasons } = weigh(figures, samples);
  if (methodOf(before) !== methodOf(after))
    reasons.push('The two sides were analyzed with different windows, markers or hints.');
  return { version: 1, verdict, reasons, ...figures };
}

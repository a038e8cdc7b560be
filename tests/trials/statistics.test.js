import { describe, expect, test } from 'vitest';
import { pairedDifference } from '../../analyzer/statistics/paired.ts';
import { normalAbove, studentAbove } from '../../analyzer/statistics/quantiles.ts';
import { runsToFind } from '../../analyzer/trial/power.ts';
import { summariseTrial } from '../../analyzer/trial/summarise.ts';
import { seeded } from '../support/simulation.js';
import { draw, EQUAL, MEASURES, simulate, UNEQUAL } from './simulation.js';

/** With SIMULATED_TRIALS set, the simulations run that often and print their figures. */
const TRIALS = Number(process.env.SIMULATED_TRIALS ?? 200);
/** How far a share of this many trials strays by chance alone. */
const slack = (share) => 2.5 * Math.sqrt((share * (1 - share)) / TRIALS);

function shareOf(label, happens) {
  const share = Array.from({ length: TRIALS }, happens).filter(Boolean).length / TRIALS;
  if (process.env.SIMULATED_TRIALS) process.stdout.write(`${label}: ${(100 * share).toFixed(1)}%\n`);
  return share;
}

const successes = (task, count, of) => Array.from({ length: of }, (_, at) => ({ task, value: Number(at < count) }));
const share = { share: true };

test('the quantiles are those of the tables', () => {
  expect(normalAbove(0.025)).toBeCloseTo(1.959964, 5);
  expect(normalAbove(0.0005)).toBeCloseTo(3.290527, 5);
  expect(studentAbove(0.025, 7)).toBeCloseTo(2.365, 2);
});

test('a difference is taken within tasks, so that runs lost from a hard task flatter no variant', () => {
  const before = [...successes('easy', 2, 2), ...successes('hard', 0, 18)];
  const after = [...successes('easy', 18, 18), ...successes('hard', 0, 2), ...successes('unmatched', 5, 5)];
  expect(pairedDifference(before, after, share)).toMatchObject({ difference: 0, tasks: 2 });
  expect(pairedDifference(successes('a', 1, 2), successes('b', 1, 2), share)).toBeNull();
});

test('8 of 8 against 8 of 8 leaves room for a difference, and two runs a side tell nothing', () => {
  const { interval } = pairedDifference(successes('', 8, 8), successes('', 8, 8), share);
  expect(interval).toEqual({ low: expect.closeTo(-0.386, 3), high: expect.closeTo(0.386, 3) });
  expect(pairedDifference(successes('', 0, 2), successes('', 2, 2), share)).toEqual({
    difference: 1,
    interval: null,
    tasks: 1,
  });
});

test('over every way that equal variants can come out, 3 to 20 runs a side give at most 5.1% of false alarms', () => {
  const ways = (of, count) => (count === 0 ? 1 : (ways(of - 1, count - 1) * of) / count);
  for (let runs = 3; runs <= 20; runs++) {
    const counts = Array.from({ length: runs + 1 }, (_, count) => count);
    const gains = counts
      .flatMap((after) => counts.slice(0, after).map((before) => [before, after]))
      .filter((sides) => pairedDifference(...sides.map((count) => successes('', count, runs)), share).interval.low > 0);
    for (const rate of [0.1, 0.2, 0.3, 0.4, 0.5]) {
      const chance = (count) => ways(runs, count) * rate ** count * (1 - rate) ** (runs - count);
      expect(2 * gains.reduce((total, [a, b]) => total + chance(a) * chance(b), 0)).toBeLessThan(0.051);
    }
  }
});

describe('a verdict', () => {
  const BASE = { task: 'a', compliance: { followed: 0, of: 0 }, repeats: 0, calls: 5, tokens: null, seconds: 1 };
  const runs = (variant, count, more) =>
    successes('a', count, 8).map(({ value }) => ({ ...BASE, variant, succeeded: value === 1, ...more }));
  function weigh(measure, ...variants) {
    const design = { measure, tasks: ['a'], variants: variants.map(([{ variant }]) => variant), runs: 8 };
    return summariseTrial(design, variants.flat()).variants[1];
  }

  test('needs more when several variants share the 5%', () => {
    expect(weigh('success', runs('a', 8), runs('b', 4)).verdict).toBe('worse');
    expect(weigh('success', runs('a', 8), runs('b', 4), runs('c', 8)).verdict).toBe('not enough evidence');
  });

  test('rests on one measure, names what else moved, and says how many runs would tell', () => {
    const variants = [runs('a', 4), runs('b', 6, { calls: 3 })];
    expect(weigh('calls', ...variants).verdict).toBe('better');
    expect(weigh('success', ...variants)).toMatchObject({
      verdict: 'not enough evidence',
      reasons: [
        expect.stringMatching(/^Success moved \+25 points .* which may be chance/),
        expect.stringMatching(/about \d+ runs for each task and variant .* \+25 points 80% of the time/),
        'Also seen, but not weighed: calls -2.',
      ],
    });
  });

  test('counts a run once, however many showings it holds', () => {
    const [ignoring, following] = [0, 1].map((followed) => ({ compliance: { followed, of: 1 } }));
    const [, ...rest] = runs('b', 8, ignoring);
    const long = { ...rest[0], compliance: { followed: 500, of: 500 } };
    const { effects } = weigh('compliance', runs('a', 8, ignoring), [long, ...rest]);
    expect(effects.find(({ measure }) => measure === 'compliance')).toMatchObject({ difference: 0.125, leans: null });
    expect(weigh('compliance', runs('a', 8), runs('b', 8, following)).reasons[0]).toContain('cannot be compared');
  });

  test('advises the size that tables give: 58 a side for 50% against 75%', () => {
    expect(runsToFind({ difference: 0.25, variance: 0.21875, share: false, tasks: 1, alpha: 0.05 })).toBeOneOf([
      58, 59,
    ]);
  });
});

describe.each(MEASURES)('in seeded simulations of %s', (measure) => {
  const label = (what, { levels, gains, runs = 'advised' }) =>
    `${measure}, ${what}, ${levels.length} tasks x ${gains.length} variants x ${runs} runs`;

  test.each(EQUAL)('equal variants are called different in at most about one trial in 20 (design %#)', (design) => {
    const random = seeded(1);
    const alarmed = () =>
      simulate(random, { measure, ...design }).some(({ verdict }) => verdict !== 'not enough evidence');
    expect(shareOf(label('false alarms', design), alarmed)).toBeLessThan(0.05 + slack(0.05));
  });

  test.each(UNEQUAL)('the interval holds the true difference in about 19 of 20 (design %#)', (design) => {
    const random = seeded(2);
    const truth = design.gains[1] * (measure === 'tokens' ? 1000 : 1);
    function holds() {
      const { interval } = simulate(random, { measure, ...design, runs: 8 })[0].effects[0];
      return interval.low <= truth && truth <= interval.high;
    }
    // The interval takes both sides to vary alike, and here tokens vary up to 2.7 times as much on one.
    const least = measure === 'tokens' ? 0.92 : 0.95;
    expect(shareOf(label('coverage', { ...design, runs: 8 }), holds)).toBeGreaterThan(least - slack(least));
  });

  test.each(UNEQUAL)('the advised runs find the difference that the advice names (design %#)', (design) => {
    const random = seeded(3);
    const scale = measure === 'tokens' ? 1000 : 1;
    /** The advice of the first pilot that cannot tell, for a difference that these levels have room for. */
    function advised() {
      for (;;) {
        const [{ advice }] = simulate(random, { measure, ...design, runs: 8 });
        const gain = advice?.difference / scale;
        if (gain > 0 && Math.max(...design.levels) + gain <= 1) return { runs: advice.runs, gain };
      }
    }
    // An advised trial can have thousands of runs, so only its deciding difference is worked out.
    function finds() {
      const { runs, gain } = advised();
      const [before, after] = [0, gain].map((each) => draw(random, { measure, ...design, runs }, each));
      const method = { share: measure !== 'tokens', alpha: 0.05 / (design.gains.length - 1) };
      return pairedDifference(before, after, method).interval.low > 0;
    }
    const power = shareOf(label('power', design), finds);
    expect(power).toBeGreaterThan(0.77 - slack(0.8));
    expect(power).toBeLessThan(0.98 + slack(0.98));
  });
});

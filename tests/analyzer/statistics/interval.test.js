import { expect, test } from 'vitest';
import { differenceInterval, intervalOf } from '../../../analyzer/statistics/interval.ts';
import { drawSessions, SCENARIOS, seeded } from '../../support/simulation.js';

const RUNS = 2000;
const shareOf = (holds) => Array.from({ length: RUNS }, holds).filter(Boolean).length / RUNS;

function estimate(sessions) {
  const sum = (key) => sessions.reduce((total, session) => total + session[key], 0);
  return { ...intervalOf(sessions), rate: sum('followed') / sum('of') };
}

test('the interval holds the true rate about 95 times in 100, however alike the showings of a session are', () => {
  const random = seeded(1);
  const coverage = SCENARIOS.map((scenario) =>
    shareOf(() => {
      const { low, high } = intervalOf(drawSessions(random, scenario));
      return low <= scenario.rate && scenario.rate <= high;
    }),
  );
  console.log(
    `interval coverage: ${Math.min(...coverage)} to ${Math.max(...coverage)} over ${coverage.length} scenarios`,
  );
  expect(Math.min(...coverage)).toBeGreaterThan(0.925);
  // An interval of 0 to 1 would cover too. With enough sessions it must not be much wider than it has to be.
  expect(Math.max(...coverage.filter((_, at) => SCENARIOS[at].count === 100 && SCENARIOS[at].alike > 0))).toBeLessThan(
    0.975,
  );
});

test('two sides with the same true rate are seldom told apart, and a large change is found', () => {
  const random = seeded(2);
  const found = (scenario, rate) =>
    shareOf(() => {
      const { low, high } = differenceInterval(
        estimate(drawSessions(random, scenario)),
        estimate(drawSessions(random, { ...scenario, rate })),
      );
      return low > 0 || high < 0;
    });
  const falseAlarms = SCENARIOS.filter(({ count }) => count < 100).map((scenario) => found(scenario, scenario.rate));
  console.log(`false alarms: at most ${Math.max(...falseAlarms)}`);
  // 5%, with room for the sampling error of the worst of 27 estimates.
  expect(Math.max(...falseAlarms)).toBeLessThan(0.07);
  expect(found({ count: 30, rate: 0.4, alike: 0.3 }, 0.8)).toBeGreaterThan(0.9);
});

// Simulated trials with a known truth.
import { summariseTrial } from '../../analyzer/trial/summarise.ts';

const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** Each draws a run's figure. `level` lies between 0 and 1, and is the rate or a thousandth of the mean. */
const DRAW = {
  success: (random, level) => Number(random() < level),
  // The showings of one run are much alike, as they are in real sessions.
  compliance(random, level) {
    const of = 1 + Math.floor(-8 * Math.log(1 - random()));
    let followed = 0;
    for (let drawn = 0; drawn < of; drawn++) if (random() < (level + followed) / (1 + drawn)) followed++;
    return followed / of;
  },
  // Skewed, and the more varied the higher the mean.
  tokens: (random, level) => 1000 * level * Math.exp(0.6 * normal(random) - 0.18),
};

/** What the runs of one variant scored. `levels` has one for each task. */
export function draw(random, { measure, levels, runs }, gain) {
  const observations = [];
  for (const [at, level] of levels.entries())
    for (let run = 0; run < runs; run++)
      observations.push({ task: `n${at}`, value: DRAW[measure](random, level + gain) });
  return observations;
}

const runOf = (measure, variant, { task, value }) => ({
  variant,
  task,
  succeeded: measure === 'success' ? value === 1 : null,
  compliance: { followed: value, of: Number(measure === 'compliance') },
  tokens: measure === 'tokens' ? { input: value, output: 0 } : null,
  repeats: null,
  calls: null,
  seconds: null,
});

/** The variants but the control. `gains` has one for each variant. A share `lost` of the runs is missing. */
export function simulate(random, design) {
  const { measure, levels, gains, runs, lost = 0 } = design;
  const [tasks, variants] = [levels, gains].map((list) => list.map((_, at) => `n${at}`));
  const drawn = gains.flatMap((gain, at) => draw(random, design, gain).map((one) => runOf(measure, variants[at], one)));
  const kept = drawn.filter(() => random() >= lost);
  return summariseTrial({ measure, tasks, variants, runs }, kept).variants.slice(1);
}

export const MEASURES = Object.keys(DRAW);
const spread = (count) => Array.from({ length: count }, (_, at) => 0.15 + (0.55 * at) / (count - 1));

export const EQUAL = [
  { levels: [0.5], runs: 4, gains: [0, 0] },
  { levels: [0.5], runs: 8, gains: [0, 0] },
  { levels: [0.9], runs: 20, gains: [0, 0] },
  { levels: spread(3), runs: 8, gains: [0, 0], lost: 0.2 },
  { levels: spread(20), runs: 1, gains: [0, 0] },
  { levels: spread(3), runs: 8, gains: [0, 0, 0, 0, 0] },
];

export const UNEQUAL = [
  { levels: [0.3], gains: [0, 0.5] },
  { levels: [0.7], gains: [0, 0.2] },
  { levels: spread(4), gains: [0, 0.25] },
  { levels: [0.3, 0.5], gains: [0, 0.3, 0] },
];

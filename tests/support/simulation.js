// Simulated sessions with a known true rate, to measure how often the 95% intervals hold it.

export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    const again = mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61));
    return ((again ^ (again >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Sessions of very unequal size, drawn from a Pólya urn so that two showings of one session correlate by `alike`. */
export function drawSessions(random, { count, rate, alike }) {
  return Array.from({ length: count }, () => {
    const of = 1 + Math.floor(-8 * Math.log(1 - random()));
    let followed = 0;
    for (let drawn = 0; drawn < of; drawn++) {
      if (random() < (rate * (1 - alike) + followed * alike) / (1 - alike + drawn * alike)) followed++;
    }
    return { followed, of };
  });
}

export const SCENARIOS = [5, 10, 30, 100].flatMap((count) =>
  [0.1, 0.5, 0.9].flatMap((rate) => [0, 0.3, 0.8].map((alike) => ({ count, rate, alike }))),
);

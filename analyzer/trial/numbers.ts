export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: number[]): number => sum(values) / values.length;
export const rounded = (value: number): number => Math.round(value * 1e4) / 1e4 + 0;

/** The sum of squared distances from the mean. */
export function scatter(values: number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2));
}

/** The point between `inside` and `outside` at which `holds` stops being true. */
export function edge(inside: number, outside: number, holds: (value: number) => boolean): number {
  let [near, far] = [inside, outside];
  for (let step = 0; step < 32; step++) {
    const middle = (near + far) / 2;
    if (holds(middle)) near = middle;
    else far = middle;
  }
  return near;
}

/** The share of the standard normal distribution above `z`, from the power series of its integral. */
function normalTail(z: number): number {
  let total = 0;
  for (let term = z, odd = 3; term > 1e-17; term *= (z * z) / odd, odd += 2) total += term;
  return 0.5 - (total * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
}

const quantiles = new Map<number, number>();

/** The value that a standard normal variable exceeds with this chance, which is at most a half. */
export function normalAbove(chance: number): number {
  const quantile = quantiles.get(chance) ?? edge(0, 7, (z) => normalTail(z) > chance);
  quantiles.set(chance, quantile);
  return quantile;
}

/** The same for Student's t, by Fisher's expansion. At 95% it is within 1% from 4 degrees of freedom. */
export function studentAbove(chance: number, freedom: number): number {
  const z = normalAbove(chance);
  const terms = [
    z,
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
  ];
  return sum(terms.map((term, power) => term / freedom ** power));
}

export const DURATION = /^(\d+(?:\.\d+)?) ?([smhdSMHD])$/;

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS: Record<string, number> = { s: SECOND, m: MINUTE, h: HOUR, d: DAY };

/** The length of a duration that the schema has accepted, such as `3h`. */
export function milliseconds(duration: string): number {
  const [, amount, unit = ''] = DURATION.exec(duration) ?? [];
  return Math.ceil(Number(amount) * (UNITS[unit.toLowerCase()] ?? Number.NaN));
}

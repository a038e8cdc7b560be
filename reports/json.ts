import type { Reporter } from './reporter.ts';

/** JSON that is safe in a terminal: JSON.stringify leaves these control and direction characters as they are. */
export const safeJson = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** One line for each key, and for each item of a list, so that `grep` and `diff` work on it. */
function byRows(report: object): string {
  const rows = Object.entries(report).map(([key, value]) => {
    const isList = Array.isArray(value) && value.length > 0;
    return `  "${key}": ${isList ? `[\n    ${value.map(safeJson).join(',\n    ')}\n  ]` : safeJson(value)}`;
  });
  return `{\n${rows.join(',\n')}\n}\n`;
}

export const jsonReport: Reporter = (analysis, { compared, checked } = {}) => {
  if (compared) return byRows(compared.comparison);
  if (!checked) return byRows(analysis);
  const { passed, outcomes, notes } = checked.gate;
  return byRows({ ...analysis, passed, outcomes, notes });
};

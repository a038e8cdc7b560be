import type { EndingReader } from '../ending.ts';
import { string } from '../fields.ts';

/** Qwen Code can report its provider's error as the text of a result that succeeded. */
export const ending: EndingReader = (rows) => {
  const said = string(rows.findLast(({ type }) => type === 'result')?.result);
  return said.startsWith('[API Error: ') ? { breakdown: said } : undefined;
};

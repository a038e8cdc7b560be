import type { EndingReader } from '../ending.ts';
import { object, string } from '../fields.ts';

/** Qwen Code can report its provider's error as the text of a result that succeeded. */
export const ending: EndingReader = (rows) => {
  const result = rows.findLast(({ type }) => type === 'result');
  const said = string(result?.result || object(result?.error).message);
  return said.startsWith('[API Error: ') ? { breakdown: said } : undefined;
};

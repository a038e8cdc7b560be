import type { Audit } from '../analyzer/audit/result.ts';
import type { ComparedAudit, Reporter } from './reporter.ts';

/** JSON that is safe in a terminal: JSON.stringify leaves these control and direction characters as they are. */
export const safeJson = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const ITEMS_PER_PIECE = 100;

/**
 * One line for each key, and for each item of a list, so that `grep` and `diff` work on it.
 * It comes in pieces, because the text of a long history is larger than its analysis.
 */
export function* jsonPieces(report: object): Generator<string> {
  for (const [index, [key, value]] of Object.entries(report).entries()) {
    yield `${index === 0 ? '{' : ','}\n  "${key}": `;
    if (!Array.isArray(value) || value.length === 0) {
      yield safeJson(value);
      continue;
    }
    for (let at = 0; at < value.length; at += ITEMS_PER_PIECE) {
      const items = value.slice(at, at + ITEMS_PER_PIECE).map(safeJson);
      yield `${at === 0 ? '[' : ','}\n    ${items.join(',\n    ')}`;
    }
    yield '\n  ]';
  }
  yield '\n}\n';
}

export const jsonText = (report: object): string => [...jsonPieces(report)].join('');

export const jsonReport: Reporter = (analysis, { compared, checked } = {}) => {
  if (compared) return jsonText(compared.comparison);
  if (!checked) return jsonText(analysis);
  const { passed, outcomes, notes } = checked.gate;
  return jsonText({ ...analysis, passed, outcomes, notes });
};

export const auditJson = (audit: Audit, compared?: ComparedAudit): string => jsonText(compared?.comparison ?? audit);

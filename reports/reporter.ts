import type { Analysis } from '../analyzer/analysis.ts';
import type { Audit } from '../analyzer/audit/result.ts';
import type { AuditComparison } from '../analyzer/compare/audits.ts';
import type { Comparison } from '../analyzer/compare/comparison.ts';
import type { Run } from '../analyzer/compare/runs.ts';
import type { Checked } from './gate/checked.ts';

/** What `compare` and `check` add to an analysis. For `compare`, the analysis itself is the after side. */
export interface Extras {
  compared?: {
    before: Analysis;
    comparison: Comparison;
    /** The two sides as they were typed. A split has none. */
    names?: [string, string];
    runs?: [Run[], Run[]];
  };
  checked?: Checked;
}

export type Reporter = (analysis: Analysis, extras?: Extras) => string;

/** What `compare --audit` adds to an audit, which is the after side. */
export interface ComparedAudit {
  before: Audit;
  comparison: AuditComparison;
  /** The two sides as they were typed. A split has none. */
  names?: [string, string];
}

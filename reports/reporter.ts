import type { Analysis } from '../analyzer/analysis.ts';
import type { Comparison } from '../analyzer/compare/comparison.ts';
import type { Gate } from '../analyzer/gate/check.ts';

/** What `compare` and `check` add to an analysis. For `compare`, the analysis itself is the after side. */
export interface Extras {
  compared?: { before: Analysis; comparison: Comparison };
  checked?: {
    gate: Gate;
    /** The command that would accept the failures. */
    accept?: string;
  };
}

export type Reporter = (analysis: Analysis, extras?: Extras) => string;

import type { Analysis } from '../analyzer/analysis.ts';
import type { Comparison } from '../analyzer/compare/comparison.ts';
import type { Checked } from './gate/checked.ts';

/** What `compare` and `check` add to an analysis. For `compare`, the analysis itself is the after side. */
export interface Extras {
  compared?: { before: Analysis; comparison: Comparison };
  checked?: Checked;
}

export type Reporter = (analysis: Analysis, extras?: Extras) => string;

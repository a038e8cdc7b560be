import type { View } from './address.ts';
import type { Child } from './dom.ts';
import type { Evidence } from './drawer.ts';

/** What one kind of report puts on the page. */
export interface Page {
  /** The rows under the title, for a tool that is picked. Undefined where the page holds nothing of that name. */
  summaryOf?(tool: string): string[] | undefined;
  overview: Child;
  evidenceOf(view: View): Evidence | undefined;
}

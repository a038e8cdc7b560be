// What a page carries for its script to draw. In sentences, backticks enclose text from a transcript.
import type { Dimension, Line, Problem, Session } from '../../analyzer/analysis.ts';
import type { Audit, AuditRow } from '../../analyzer/audit/result.ts';
import type { Comparison } from '../../analyzer/compare/comparison.ts';
import type { Place, Showing } from '../../analyzer/showing.ts';
import type { TrialResult } from '../../analyzer/trial/result.ts';
import type { Section } from '../sections.ts';
import type { Packed } from './packed.ts';

export interface Banner {
  tone: 'good' | 'bad' | 'plain';
  lead?: string;
  text: string;
}

export const toneOf = (verdict: string | null): Banner['tone'] =>
  verdict === 'better' ? 'good' : verdict === 'worse' ? 'bad' : 'plain';

/** One thing to fix. */
export interface Card {
  /** Names it in the page's address. */
  id: string;
  title: string;
  message: string;
  fix: string;
  /** The line or the call at fault. */
  quote: string;
  /** Such as "3 sessions". */
  reach: string;
  /** The choices of the tool picker under which it is listed. */
  tools: string[];
}

export type NamedSession = Pick<Session, 'id' | 'project' | 'time' | 'title'>;

export interface LineCard extends Card {
  /** Indexes of the side's showings. */
  showings: number[];
  calls: Place[];
}

export type SideName = 'before' | 'after';

/** One analysis. A page that compares nothing has only an after side. */
export interface PageSide {
  read: string;
  cards: LineCard[];
  lines: Line[];
  showings: Packed<Showing>;
  sessions: NamedSession[];
  breakdowns: Dimension[];
}

interface Frame {
  title: string;
  /** The rows under the title. */
  summary: string[];
  banners: Banner[];
  problems: Problem[];
  skipped: string[];
}

export interface AnalysisData extends Frame {
  kind: 'analysis';
  /** The cards are a gate's outcomes, and no findings. */
  checked: boolean;
  /** The choices of the tool picker, the most shown first. */
  tools: { name: string; label: string; showings: number }[];
  after: PageSide;
  compared?: Pick<Comparison, 'sources' | 'changes'> & { before: PageSide; sections: Section[] };
}

export interface AuditData extends Frame, Pick<Audit, 'totals' | 'programs' | 'hooks' | 'sessions'> {
  kind: 'audit';
  /** Where a card is `verbatim`, the outcome of each row is what a program printed, and no sentence of ours. */
  cards: (Card & { rows: Packed<AuditRow>; verbatim: boolean })[];
}

export interface TrialData extends Frame, Pick<TrialResult, 'measure' | 'confidence' | 'variants' | 'runs'> {
  kind: 'trial';
  /** Each has a column for each variant, in their order. */
  figures: Section;
  tasks: Section;
}

export type PageData = AnalysisData | AuditData | TrialData;

// What a page carries for its script to draw. In sentences, backticks enclose text from a transcript.
import type { Dimension, LeftOut, Line, Problem, Session } from '../../analyzer/analysis.ts';
import type { Audit, AuditedHook, AuditedProgram, Refusal } from '../../analyzer/audit/result.ts';
import type { FollowedFinding } from '../../analyzer/compare/audits.ts';
import type { Comparison } from '../../analyzer/compare/comparison.ts';
import type { Run } from '../../analyzer/compare/runs.ts';
import type { Finding, FindingKind, FindingRow } from '../../analyzer/finding.ts';
import type { Period } from '../../analyzer/periods.ts';
import type { Place, Showing } from '../../analyzer/showing.ts';
import type { TrialResult } from '../../analyzer/trial/result.ts';
import type { Basis } from '../no-findings.ts';
import type { Packed } from './packed.ts';

export interface Banner {
  tone: 'good' | 'bad' | 'plain';
  lead?: string;
  text: string;
}

export const toneOf = (conclusion: string | null): Banner['tone'] =>
  conclusion === 'better' ? 'good' : conclusion === 'worse' ? 'bad' : 'plain';

/** A choice of the tool picker. */
export interface Tool {
  /** Names it in the page's address. */
  name: string;
  label: string;
  /** Such as "12 showings". */
  size: string;
  /** The heading under which it is offered. */
  group: string;
}

/** The name by which a hook is picked. A program may have the same label. */
export const hookTool = (label: string): string => `hook: ${label}`;

export interface OfTools {
  /** The choices of the tool picker under which it is counted. */
  tools: string[];
}

/** A finding, or a limit of the gate that was broken. */
export interface Card extends OfTools, Pick<Finding, 'id' | 'message' | 'fix' | 'among' | 'first' | 'last'> {
  /** Absent for the gate. */
  kind?: FindingKind;
  title: string;
  /** The line or the call at fault. */
  quote: string;
  /** Such as "3 sessions, 4 wasted calls". */
  cost: string;
  /** Why it is set aside, if it is. */
  aside?: string;
  /** The user's own reason for that. */
  why?: string;
}

export interface LineCard extends Card {
  lines: string[];
  /** Indexes of the side's showings. */
  showings: number[];
  calls: Place[];
}

/** Indexes of the side's rows. */
type WithRows = { rows: number[] };
export interface AuditCard extends Card, WithRows {
  /** Its own id, and those that the same fault has on the other side of a comparison. */
  ids: string[];
}

export type NamedSession = Pick<Session, 'id' | 'project' | 'time' | 'title'>;

export const SIDES = ['before', 'after'] as const;
export type SideName = (typeof SIDES)[number];

/** What one side of a comparison holds. A page that compares nothing has one side, with no name. */
interface Side {
  name: SideName | '';
  /** Its paths or its period. */
  label: string;
  /** Such as "3 transcripts (Claude Code)". */
  read: string;
  basis: Basis;
}

export interface AnalysisSide extends Side {
  cards: LineCard[];
  /** Those for a tool that is picked, which then counts as the user's own, as it does under `--source`. */
  pickedCards?: LineCard[] | undefined;
  lines: Line[];
  showings: Packed<Showing & OfTools>;
  leftOut: Packed<LeftOut>;
  sessions: NamedSession[];
  /** Where runs were graded. */
  runs?: Run[] | undefined;
}

export interface AuditSide extends Side, Pick<Audit, 'totals' | 'sessions'> {
  cards: AuditCard[];
  /** The user's own programs. */
  own: string[];
  rows: Packed<FindingRow>;
  programs: (Omit<AuditedProgram, 'refusals'> & { refusals: (Omit<Refusal, 'rows'> & WithRows)[] })[];
  hooks: (AuditedHook & OfTools)[];
}

interface Frame {
  title: string;
  /** The rows under the title, while no tool is picked. */
  summary: string[];
  /** What was asked for, such as "since 2026-03-01". Two saved sides can differ in that. */
  filters: string[];
  tools: Tool[];
  banners: Banner[];
  problems: Problem[];
  skipped: string[];
}

interface Sided<Each extends Side> extends Frame {
  /** One, or before and after. */
  sides: [Each] | [Each, Each];
  splitAt?: string | undefined;
}

export interface AnalysisData extends Sided<AnalysisSide> {
  kind: 'analysis';
  /** The cards are a gate's outcomes, and no findings. */
  checked: boolean;
  breakdowns: Dimension[];
  comparison?: Comparison | undefined;
}

export interface AuditData extends Sided<AuditSide> {
  kind: 'audit';
  /** That of `--by`. */
  period?: Period | undefined;
  followed?: FollowedFinding[] | undefined;
}

export interface TrialData extends Frame {
  kind: 'trial';
  result: TrialResult;
}

export type PageData = AnalysisData | AuditData | TrialData;

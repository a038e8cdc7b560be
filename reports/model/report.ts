// What a report says, whatever it is about and wherever it is drawn. In sentences, backticks enclose transcript text.
import type { Problem } from '../../analyzer/analysis.ts';
import type { Place } from '../../analyzer/showing.ts';
import type { Section } from '../sections.ts';

export interface ShownFinding {
  id: string;
  message: string;
  /** The line at fault, where it is about one. */
  quote: string | undefined;
  fix: string;
  /** Such as "3 sessions, 4 wasted calls, 27 min; last seen 2026-03-04". */
  cost: string;
  /** The row to open first, and how many more it counts. */
  place: Place | undefined;
  moreRows: number;
}

/** What the figures leave out or mean. */
export interface Note {
  text: string;
  /** Tells a reader at a terminal how to see what it counts. */
  more?: string;
  /** What it counts, to be drawn on request. */
  list?: Section;
}

export interface Report {
  title: string;
  /** What was read, and with which filters. */
  summary: string[];
  /** To be read before any figure. */
  warning?: string | undefined;
  /** The most pressing first. */
  findings: ShownFinding[];
  /** What stands in the place of the findings where there are none. */
  none?: { isClear: boolean; text: string };
  notes: Note[];
  /** Other ways to look, where this one found nothing. */
  advice?: string[];
  /** Each has rows. */
  sections: Section[];
  problems: Problem[];
  skipped: string[];
}

/** Those of the notes that have something to say. */
export const notesOf = (...notes: (Omit<Note, 'text'> & { text: string | undefined })[]): Note[] =>
  notes.flatMap(({ text, ...note }) => (text ? { text, ...note } : []));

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

/** What the figures leave out or mean. `more` tells a reader at a terminal how to see it. */
export interface Note {
  text: string;
  more?: string;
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
  /** What fell below the bar, or was dismissed. It is drawn on request. */
  setAside?: Section;
  problems: Problem[];
  skipped: string[];
}

/** Those of the notes that have something to say. */
export const notesOf = (...notes: [text: string | undefined, more?: string][]): Note[] =>
  notes.flatMap(([text, more]) => (text ? { text, more } : []));

/** A table as plain text, for any format to draw. */
export interface Section {
  title: string;
  head: string[];
  rows: string[][];
  note?: string;
  /** How many cells at the start of each row may hold text from a transcript. The default is one. */
  texts?: number;
  /** The first of those is an id, and the others are long, so a terminal puts them below the figures. */
  stacked?: boolean;
  /** The rows that a terminal shows unless it is asked for all. */
  limit?: number;
}

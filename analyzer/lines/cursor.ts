import type { Programs } from './vocabulary.ts';

/** A row of an output at which a line may start. */
export interface Cursor {
  rows: string[];
  at: number;
  /** The row without its decoration. */
  text: string;
  programs: Programs;
}

import type { SimpleCommand } from '../../lib/shell/command.ts';
import type { Project } from '../project.ts';

export interface Objection {
  answer: 'refuse' | 'ask';
  /** What is wrong, and what to do in its place. */
  reason: string;
}

interface Scene {
  project: Project;
  /** The commands before this one in the same command line. */
  earlier: SimpleCommand[];
}

/** A door first makes sure that the command is one that it guards. If it throws after that, the command is refused. */
export type Door = (command: SimpleCommand, scene: Scene) => Objection | undefined;

export const refuse = (reason: string): Objection => ({ answer: 'refuse', reason });

/** A table's row for a word of the command, which may be any text, such as `constructor`. */
export const rowOf = <Row>(table: Record<string, Row>, word: string): Row | undefined =>
  Object.hasOwn(table, word) ? table[word] : undefined;

import { join } from 'node:path';
import type { Checkout } from '../checkout.ts';
import { appendRow, fileName, readRows, type Stamped } from './store.ts';

export type Note =
  /** Something that happens once in a session has happened. */
  | { kind: 'once'; key: string; claim: string }
  /** A reminder covered these gaps, in these words. */
  | { kind: 'reminded'; gaps: string[]; text: string }
  | { kind: 'closed'; gaps: string[] }
  /** A person has typed a prompt, with the project in this state. */
  | { kind: 'prompted'; state: string }
  | { kind: 'wrote' }
  | { kind: 'started'; task: string; agentType?: string; pid?: number }
  | { kind: 'ended'; task: string };

/** What the hooks remember about one agent session. */
export class Session {
  private readonly file: string;

  constructor(
    { shared }: Checkout,
    readonly id: string,
  ) {
    this.file = join(shared, 'sessions', `${fileName(id)}.jsonl`);
  }

  note(note: Note): void {
    appendRow(this.file, note);
  }

  notes(): Stamped<Note>[] {
    return readRows(this.file);
  }

  /** True for exactly one caller, even among hooks that run at the same moment: the first claim in the file wins. */
  once(key: string): boolean {
    const first = () => this.notes().find((note) => note.kind === 'once' && note.key === key);
    if (first()) return false;
    const claim = `${process.pid}-${Math.random().toString(36).slice(2)}`;
    this.note({ kind: 'once', key, claim });
    const winner = first();
    return winner?.kind === 'once' && winner.claim === claim;
  }

  /** The gaps that the session has been reminded of, and that have stayed open since. */
  reminded(): Set<string> {
    const gaps = new Set<string>();
    for (const note of this.notes()) {
      if (note.kind === 'reminded') for (const id of note.gaps ?? []) gaps.add(id);
      else if (note.kind === 'closed') for (const id of note.gaps ?? []) gaps.delete(id);
    }
    return gaps;
  }

  /** The subagents and background commands that were seen to start and not to end, oldest first. */
  unfinished(): Stamped<Extract<Note, { kind: 'started' }>>[] {
    const open = new Map<string, Stamped<Extract<Note, { kind: 'started' }>>>();
    for (const note of this.notes()) {
      if (note.kind === 'started') open.set(note.task, note);
      else if (note.kind === 'ended') open.delete(note.task);
    }
    return [...open.values()];
  }
}

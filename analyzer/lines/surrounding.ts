// What a row of an output stands in, going by the rows around it. judge/speaker.ts decides what that counts for.
import { once } from '../../lib/text/lists.ts';
import type { Sign } from './displayed.ts';

/** The strongest first. */
export type Within = 'diff' | 'test' | 'record' | 'keys' | 'fence' | 'document';

/** Rows after which the rest of an output is a record of something earlier. */
export const RECORD_OPENINGS: Sign[] = [
  {
    name: 'transcript',
    pattern: /^\s*(?:\[(?:User|Assistant|Human)\]:? +\S|(?:Assistant|Human): +\S|(?:#+ |\*\*)(?:Assistant|Human)\W*$)/,
    example: '[Assistant] It is ready.',
  },
  {
    name: 'note on an earlier session',
    pattern:
      /^(?=[#[<*=]|.*:$).{0,60}\b(?:(?:last|previous|prior|earlier|past|recent)[ _-](?:sessions?|conversations?|context)|session[ _-](?:summary|notes|handoff))\b.{0,40}$/i,
    example: '# Notes from the last session',
  },
  {
    name: 'field of such a note',
    pattern: /^\W{0,4}(?:investigated|learned|learnings|accomplished|key decisions)\W{0,2}:\W{0,2} (?:\S+ ){3}/i,
    example: '**Learned**: the shed stands on clay',
  },
];

const HUNK = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const KEY = /^(\s*(?:- )?)[\w-]+:(?: |$)/;
const HEADING = /^#{1,4} \S/;
const FENCE = /^```/;
/** The rows with which go, cargo, pytest, vitest, jest, bun and TAP open their tests, and those that sum them up. */
const OPENS_TESTS =
  /^(?:=== RUN |running \d+ tests?$|=+ (?:test session starts|FAILURES) | ?RUN +v\d|std(?:out|err) \| | ?(?:PASS|FAIL) +\S+\.[jt]sx?\b| +console\.[a-z]+$|bun test v|TAP version )/;
const CLOSES_TESTS =
  /^(?:(?:PASS|FAIL)$|(?:ok|FAIL) *\t|test result: |=+ .*\b\d+ (?:passed|failed)\b| *Tests:? +\d+ |Ran \d+ tests? |[#ℹ] tests \d| *\d+ passing \(|\d+ (?:passed|failed)\b.* in \d|\d+ examples?, \d)/;

/** It is asked about an output's rows in order, and reads each once. */
export class Surrounding {
  private read = 0;
  private hunk = { old: 0, added: 0 };
  private headings = 0;
  private fences = 0;
  private inDiff = false;
  private inTests = false;
  private inRecord = false;
  private readonly lastSummary = once(() => this.rows.findLastIndex((row) => CLOSES_TESTS.test(row)));
  private readonly lastOpening = once(() => this.rows.findLastIndex((row) => OPENS_TESTS.test(row)));
  private readonly lastFence = once(() => this.rows.findLastIndex((row) => FENCE.test(row)));
  private readonly marks = once(() => this.rows.filter((row) => HEADING.test(row) || FENCE.test(row)).length);

  constructor(private readonly rows: string[]) {}

  /** A program ends its output with a `plain` marker whatever it displayed above, where people write "Next steps:". */
  at(at: number, kind: 'plain' | 'marker' | 'hint'): Within | undefined {
    this.moveTo(at);
    if (this.inDiff) return 'diff';
    if (this.inTests && at < this.lastSummary()) return 'test';
    if (this.inRecord && kind !== 'plain') return 'record';
    if (kind !== 'hint' && this.isKey(at)) return 'keys';
    if (this.fences % 2 === 1 && at < this.lastFence()) return 'fence';
    return kind !== 'plain' && this.headings > 0 && this.marks() > 1 ? 'document' : undefined;
  }

  /** Some runners open their tests with no row of their own. */
  isAboveSummary(at: number): boolean {
    return at < this.lastSummary() && this.lastOpening() < at;
  }

  private moveTo(at: number): void {
    for (; this.read <= at; this.read++) {
      const row = (this.rows[this.read] ?? '').slice(0, 120);
      this.followDiff(row);
      if (this.inDiff || row === '') continue;
      if (HEADING.test(row)) this.headings++;
      else if (FENCE.test(row)) this.fences++;
      this.inTests = this.inTests ? !CLOSES_TESTS.test(row) : OPENS_TESTS.test(row);
      this.inRecord ||= RECORD_OPENINGS.some(({ pattern }) => pattern.test(row));
    }
  }

  private followDiff(row: string): void {
    const { hunk } = this;
    this.inDiff = hunk.old + hunk.added > 0 && /^(?:[-+ \\]|$)/.test(row);
    if (this.inDiff) {
      if (!/^[+\\]/.test(row)) hunk.old--;
      if (!/^[-\\]/.test(row)) hunk.added--;
      return;
    }
    const header = HUNK.exec(row);
    [hunk.old, hunk.added] = header ? [Number(header[1] ?? 1), Number(header[2] ?? 1)] : [0, 0];
  }

  /** Whether a row is one key of a YAML map, by the rows on each side of it. */
  private isKey(at: number): boolean {
    const rows = [at - 1, at, at + 1].map((index) => this.rows[index] ?? '');
    const [above, own, below] = rows.map((row) => KEY.exec(row)?.[1]?.length);
    // Programs print labelled rows too, with capitals.
    if (own === undefined || /^\s*[A-Z]/.test(rows[1] ?? '')) return false;
    if (own > 0) return above !== undefined || below !== undefined;
    return above !== undefined && below !== undefined && rows.every((row) => /^[^A-Z]/.test(row));
  }
}

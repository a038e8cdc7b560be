import { afterLabel, fromVerb, withPurpose } from './hints.ts';
import type { List } from './list.ts';
import { afterMarker } from './marked.ts';
import { MARKER_NEEDLES, OPENING_MARKER } from './marker.ts';
import type { Spot } from './spot.ts';

export interface Form {
  name: string;
  /** In lower case. Every row that spells the form holds one of them. */
  needles: string[];
  /** Matches a row without its decoration. */
  spelled: RegExp;
  /** Gives the items from which its asks are read. */
  read(spot: Spot, match: RegExpExecArray): List | undefined;
  /** An output, and the text of the line in it. */
  example: [output: string, text: string];
}

const QUOTES = [...'`\'"“‘'];
const before = (endings: string[], ...verbs: string[]) => verbs.flatMap((verb) => endings.map((end) => verb + end));
const beforeQuote = (...verbs: string[]) => before(QUOTES, ...verbs.map((verb) => `${verb} `));

/** The first is the marker, and the rest are hints. Of those that fit a row, the earliest reads it. */
export const FORMS = [
  {
    name: 'marker',
    needles: MARKER_NEEDLES,
    spelled: OPENING_MARKER,
    read: afterMarker,
    example: ['next: reel strip --cuts', 'reel strip --cuts'],
  },
  {
    name: 'label',
    needles: before([':'], 'hint', 'fix', 'tip', 'try', ']'),
    spelled: /(?:^|[.!?] +)(hint|fix|tip|try|help\[\d{1,3}\])\**:\**(?: +|$)/i,
    read: afterLabel,
    example: ['hint: run "reel sync"', 'run "reel sync"'],
  },
  {
    name: 'purpose',
    needles: ['run:', 'try:', ...beforeQuote('run', 'try')],
    spelled: /(?:^|[.!?] +)(to (?:[^.:]|\.(?=\w)){1,120}?,? (?:please )?(?:run|try|use)(?::(?: +|$)| (?=[`'"])))/i,
    read: withPurpose,
    example: ['To mend it, run:\n  reel sync --all', 'To mend it, run: reel sync --all'],
  },
  {
    name: 'run',
    needles: beforeQuote('run', 'try'),
    spelled: /(?:^|[.!?:;] +|\(| [-–—] )((?:please )?(?:(?:re-?)?run|try(?: running)?) [`'"“‘])/i,
    read: fromVerb,
    example: ["The index is stale. Run 'reel sync' to update it.", "Run 'reel sync' to update it."],
  },
] as const satisfies Form[];

export type FormName = (typeof FORMS)[number]['name'];

import type { Fraction, Line, Session } from '../analysis.ts';
import { fraction, percent, rateOf } from '../figures.ts';
import type { FindingKind } from '../finding.ts';
import { findingOf } from '../findings/findings.ts';
import type { Place, Showing } from '../showing.ts';
import type { Allowance } from './baseline.ts';

/** A broken limit. `worse` is below 0 for an improvement on the baseline, and undefined where it has no such entry. */
export interface Breach {
  /** That of the finding which reports it, and by which it can be dismissed. */
  kind?: FindingKind;
  sentence: string;
  limit: string;
  allowance: Partial<Allowance>;
  known: string;
  worse: number | undefined;
  fix: string;
  place: Place;
}

/** An entry has a space between the faults that it allows. */
const lists = (faults: string | undefined, fault: string) => faults?.split(' ').includes(fault) === true;

export function repeatBreach(line: Line, max: number, known: Allowance | undefined): Breach | undefined {
  const { longestRun } = line.repeat;
  if (longestRun <= max) return undefined;
  const worse = known?.longestRun === undefined ? undefined : longestRun - known.longestRun;
  return {
    ...findingOf('repeat', line),
    limit: `The limit is ${max} in a row.`,
    allowance: { longestRun },
    known: `${known?.longestRun} in a row`,
    worse,
  };
}

export function unsatisfiableBreach(line: Line, known: Allowance | undefined): Breach | undefined {
  const reason = line.unsatisfiable?.reason;
  if (!reason) return undefined;
  return {
    ...findingOf(reason, line),
    limit: '',
    allowance: { unsatisfiable: reason },
    known: 'it',
    // A rehearsal's own record of a refusal, and the analyzer's, are one fault.
    worse: lists(known?.unsatisfiable, reason) || lists(known?.rehearsal, reason) ? 0 : undefined,
  };
}

export function complianceBreach(
  who: string,
  showings: Showing[],
  min: number,
  known: Allowance | undefined,
): Breach | undefined {
  const missed = showings.filter(({ verdict }) => verdict !== 'followed');
  const compliance: Fraction = { followed: showings.length - missed.length, of: showings.length };
  if (!missed[0] || rateOf(compliance) >= min) return undefined;
  return {
    kind: 'unfollowed',
    sentence: `${who} followed ${fraction(compliance)} times.`,
    limit: `The limit is ${percent(min)}.`,
    allowance: { compliance },
    known: known?.compliance ? fraction(known.compliance) : '',
    worse: known?.compliance && rateOf(known.compliance) - rateOf(compliance),
    fix: 'See with nextline explain what the agents did in its place.',
    place: { file: missed[0].file, row: missed[0].row },
  };
}

export type Failure = NonNullable<Session['failures']>[number] & Pick<Place, 'file'>;

const BY_HAND = 'Rehearse again with --keep, and run the step by hand in the copy.';
const FIXES: Record<string, string> = {
  'needs-terminal': 'An agent cannot answer a prompt. In the line, name the flags that make the command run alone.',
  'missing-program':
    "Correct the name in the line. If it is right, install the program, or give your tool's name under tools in nextline.yaml.",
  loop: 'Make the line depend on what is already done.',
};

export const fixOfRehearsal = (fault: string): string => FIXES[fault] ?? BY_HAND;

export function rehearsalBreach({ fault, message, file, row }: Failure, known: Allowance | undefined): Breach {
  return {
    sentence: /[.!?]$/.test(message) ? message : `${message}.`,
    limit: '',
    allowance: { rehearsal: fault },
    known: 'it',
    worse: lists(known?.rehearsal, fault) || lists(known?.unsatisfiable, fault) ? 0 : undefined,
    fix: fixOfRehearsal(fault),
    place: { file, row },
  };
}

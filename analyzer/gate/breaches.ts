import type { Fraction, Line, Session } from '../analysis.ts';
import { fraction, percent, rateOf } from '../figures.ts';
import { findingOf } from '../findings/findings.ts';
import type { Place, Showing } from '../showing.ts';
import type { Allowance } from './baseline.ts';

/** A broken limit. `worse` is below 0 for an improvement on the baseline, and undefined where it has no such entry. */
export interface Breach {
  sentence: string;
  limit: string;
  allowance: Partial<Allowance>;
  known: string;
  worse: number | undefined;
  fix: string;
  place: Place;
}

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
  const worse = known?.unsatisfiable === reason ? 0 : undefined;
  return {
    ...findingOf(reason, line),
    limit: 'No line may be unsatisfiable.',
    allowance: { unsatisfiable: reason },
    known: reason,
    worse,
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

export function rehearsalBreach({ fault, message, file, row }: Failure, known: Allowance | undefined): Breach {
  return {
    sentence: `A rehearsal failed (${fault.replace('-', ' ')}): ${message}`,
    limit: 'No rehearsal may fail.',
    allowance: { rehearsal: fault },
    known: 'it',
    worse: known?.rehearsal === fault ? 0 : undefined,
    fix: 'Rehearse again with --keep, and run the step by hand in the copy.',
    place: { file, row },
  };
}

import { groupBy } from '../../lib/text/lists.ts';
import type { Analysis, FindingKind, Line, ReportedFinding } from '../analysis.ts';
import { isCommonTool } from '../calls/nature.ts';
import { type Cause, repeats, undelivered, unfollowed, unsatisfiable, unused, unverifiable } from './causes.ts';
import { offersOf, sessionsIn } from './items.ts';
import { KINDS } from './kinds.ts';
import { toolOf } from './names.ts';

export { DEFAULT_MAX_REPEAT, findingOf } from './faults.ts';
export { quoted, speaker } from './names.ts';

/** Something to fix, with the worst of its lines at hand. */
export interface Finding extends ReportedFinding {
  line: Line;
  /** The same as `message`. */
  sentence: string;
}

type Measured = Pick<Analysis, 'lines' | 'showings'>;

/**
 * The sessions that a finding about hints needs. A marker was printed for agents to follow, so one session shows its
 * fault. A hint may be meant for a person, and one agent that passes it by shows nothing.
 */
const SESSIONS_FOR_HINTS: Record<FindingKind, number> = {
  rejected: 1,
  'argument-never-carried': 2,
  repeat: 2,
  undelivered: 2,
  'out-of-reach': 3,
  unfollowed: 5,
  unused: 5,
  unverifiable: Number.POSITIVE_INFINITY,
};

/** How surely a line is the reader's to change, where a hint is 1. */
const MARKER_WEIGHT = 4;

const isMarked = ({ form = 'marker' }: Line) => form === 'marker';

/** A maintainer cannot change what git or a package manager hints at, or what nobody is known to have printed. */
const isTheirs = (line: Line) =>
  line.source !== '(unknown)' &&
  !line.boilerplate &&
  !line.conditional &&
  (isMarked(line) || !isCommonTool(toolOf(line)));

/** A hint at a flag offers an option, which an agent may pass by as often as it likes. */
const offersOption = (line: Line) => !isMarked(line) && line.ask?.startsWith('-') === true;

const isBorneOut = ({ kind, lines, showings }: Cause) =>
  lines.some(isMarked) || sessionsIn(showings) >= SESSIONS_FOR_HINTS[kind];

/** Each session counts in full. More of the same within one session counts for less and less. */
function urgency({ kind, lines, showings, calls = [] }: Cause): number {
  const sessions = sessionsIn(showings);
  const perSession = Math.max(showings.length, calls.length) / sessions;
  return KINDS[kind].cost * sessions * (1 + Math.log2(perSession)) * (lines.some(isMarked) ? MARKER_WEIGHT : 1);
}

function causesOf({ lines, showings }: Measured): Cause[] {
  const own = lines.filter(isTheirs);
  const byLine = groupBy(showings, ({ line }) => line);
  const cases = own.map((line) => ({ line, showings: byLine.get(line.id) ?? [] }));
  const steps = cases.filter(({ line }) => !offersOption(line));
  const offers = offersOf({ lines: own, showings }).filter(({ showing }) => !showing.rehearsal);
  const faults = [
    ...unsatisfiable(cases, 'rejected'),
    ...unsatisfiable(cases, 'argument-never-carried'),
    ...unsatisfiable(cases, 'out-of-reach'),
    ...repeats(steps),
    ...unused(offers),
  ].filter(isBorneOut);
  // A line with such a fault is seldom followed because of it, which is no second cause.
  const explained = new Set(faults.flatMap((cause) => cause.lines));
  const rest = steps.filter(({ line }) => !explained.has(line));
  return [...faults, ...[...undelivered(cases), ...unfollowed(rest, offers), ...unverifiable(rest)].filter(isBorneOut)];
}

/** What to fix, most pressing first. It needs only the lines and showings, so it works on a report of any release. */
export function findingsOf(analysis: Measured): Finding[] {
  const indexOf = new Map(analysis.showings.map((showing, index) => [showing, index]));
  return causesOf(analysis)
    .map((cause) => ({ cause, urgency: urgency(cause) }))
    .sort((a, b) => b.urgency - a.urgency)
    .map(({ cause: { kind, name, lines, showings, message, calls = [], place } }) => {
      const line = lines[0] as Line;
      const { file, row } = place ?? showings[0] ?? line.evidence.first;
      return {
        kind,
        lines: lines.map(({ id }) => id),
        message,
        fix: (!isMarked(line) && KINDS[kind].fixForHint) || KINDS[kind].fix,
        cause: name,
        sessions: sessionsIn(showings),
        showings: showings.map((showing) => indexOf.get(showing) ?? 0).sort((a, b) => a - b),
        calls,
        place: { file, row },
        line,
        sentence: message,
      };
    });
}

export const reportedFindings = (analysis: Measured): ReportedFinding[] =>
  findingsOf(analysis).map(({ line: _, sentence: __, ...reported }) => reported);

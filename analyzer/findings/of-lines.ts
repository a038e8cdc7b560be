// The findings about lines, and the evidence that each needs.
import { groupBy } from '../../lib/text/lists.ts';
import type { Analysis, Line, ReportedFinding } from '../analysis.ts';
import { isCommonTool } from '../calls/nature.ts';
import type { FindingRow, LineKind, SetAsideReason } from '../finding.ts';
import { safeRow } from '../safe.ts';
import type { Showing } from '../showing.ts';
import { type SettingsFinder, whereSet } from './hook-place.ts';
import { offersOf } from './items.ts';
import {
  bypassed,
  type Cause,
  repeats,
  undelivered,
  unfollowed,
  unsatisfiable,
  unused,
  unverifiable,
} from './line-causes.ts';
import { LINE_FIXES } from './line-fixes.ts';
import { type Draft, sessionsIn } from './list.ts';
import { isOwnTool, toolOf } from './names.ts';

export type Measured = Pick<Analysis, 'lines' | 'showings'>;

/**
 * The sessions that a finding about hints needs. A marker was printed for agents to follow, so one session shows its
 * fault. A hint may be meant for a person, and one agent that passes it by shows nothing.
 */
const SESSIONS_FOR_HINTS: Record<LineKind, number> = {
  rejected: 1,
  bypassed: 1,
  'argument-never-carried': 2,
  repeat: 2,
  undelivered: 2,
  'out-of-reach': 3,
  unfollowed: 5,
  unused: 5,
  unverifiable: Number.POSITIVE_INFINITY,
};

/** A hook that says the same this often in a row needs no second session. */
const LONG_RUN = 10;

const isMarked = ({ form = 'marker' }: Line) => form === 'marker';

/** A maintainer cannot change what git or a package manager hints at, or what nobody is known to have printed. */
const canChange = (line: Line) =>
  line.source !== '(unknown)' &&
  !line.boilerplate &&
  !line.conditional &&
  (isMarked(line) || !isCommonTool(toolOf(line)));

/** A hint at a flag offers an option, which an agent may pass by as often as it likes. */
const offersOption = (line: Line) => !isMarked(line) && line.ask?.startsWith('-') === true;

const isOwn = ({ lines }: Cause, tools: string[]) =>
  lines.some((line) => isMarked(line) || line.channel === 'hook' || isOwnTool(tools, toolOf(line)));

function lackOf(cause: Cause, tools: string[]): SetAsideReason | undefined {
  const { kind, lines, showings } = cause;
  if (lines.some(isMarked)) return undefined;
  const didHarm = kind === 'rejected' || kind === 'bypassed';
  if (!didHarm && !isOwn(cause, tools)) return 'no-harm';
  if (kind === 'repeat' && showings.some(({ channel, run }) => channel === 'hook' && run >= LONG_RUN)) return undefined;
  const sessions = sessionsIn(showings);
  if (sessions >= SESSIONS_FOR_HINTS[kind]) return undefined;
  return sessions === 1 ? 'one-session' : 'too-rare';
}

function causesOf({ lines, showings }: Measured, tools: string[]): Cause[] {
  const changeable = lines.filter(canChange);
  const byLine = groupBy(showings, ({ line }) => line);
  const caseOf = (line: Line) => ({ line, showings: byLine.get(line.id) ?? [] });
  const cases = changeable.map(caseOf);
  const steps = cases.filter(({ line }) => !offersOption(line));
  const offers = offersOf({ lines: changeable, showings }).filter(({ showing }) => !showing.rehearsal);
  // A repository's own check speaks through git.
  const ofChecks = lines.filter(({ boilerplate }) => !boilerplate).map(caseOf);
  const faults = [
    ...bypassed(ofChecks),
    ...unsatisfiable(cases, 'rejected'),
    ...unsatisfiable(cases, 'argument-never-carried'),
    ...unsatisfiable(cases, 'out-of-reach'),
    ...repeats(steps),
    ...unused(offers),
  ];
  // A line with such a fault is seldom followed because of it, which is no second cause.
  const explained = new Set(faults.flatMap((cause) => (lackOf(cause, tools) ? [] : cause.lines)));
  const rest = steps.filter(({ line }) => !explained.has(line));
  return [...faults, ...undelivered(cases), ...unfollowed(rest, offers), ...unverifiable(rest)];
}

function rowOf(showing: Showing): FindingRow {
  const { file, row, session, time, channel, source, verdict, text, following, followingRow } = showing;
  const next = following && followingRow ? [{ row: followingRow, text: safeRow(following), note: '' }] : [];
  const call = channel === 'verb' ? source : null;
  return { file, row, session, time, call, outcome: `${verdict}: ${safeRow(text)}`, next };
}

/** It needs only the lines and showings, so it works on a report of any release. `tools` are the user's own. */
export function draftsOfLines(measured: Measured, tools: string[], project?: SettingsFinder): Draft<ReportedFinding>[] {
  const indexOf = new Map(measured.showings.map((showing, index) => [showing, index]));
  return causesOf(measured, tools).map((cause) => {
    const { kind, key, name, lines, message, calls = [], place } = cause;
    const line = lines[0] as Line;
    const { file, row } = place ?? cause.showings[0] ?? line.evidence.first;
    const showings = cause.showings.map((showing) => indexOf.get(showing) ?? 0).sort((a, b) => a - b);
    const { forHook, forHint, fix: usual } = LINE_FIXES[kind];
    const fix = (line.channel === 'hook' && forHook) || (!isMarked(line) && forHint) || usual;
    const host = cause.showings[0]?.host ?? '';
    const finding = {
      kind,
      subject: name,
      message,
      fix:
        line.channel === 'hook' ? `${fix} ${whereSet({ host, event: line.source, command: line.by }, project)}` : fix,
      wasted: kind === 'rejected' || kind === 'bypassed' ? calls.length : 0,
      milliseconds: null,
      among: line.channel === 'verb' ? toolOf(line) : null,
      lines: lines.map(({ id }) => id),
      quote: line.template ?? line.text,
      cause: name,
      showings,
      calls,
      place: { file, row },
      rows: showings.map((index) => rowOf(measured.showings[index] as Showing)),
    };
    return { finding, key: `${kind}\n${key}`, own: isOwn(cause, tools), lacks: lackOf(cause, tools) };
  });
}

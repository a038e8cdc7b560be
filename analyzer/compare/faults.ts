// Which faults one side has and the other is shown not to have. A side that never met a line shows nothing about it.
import { groupBy } from '../../lib/text/lists.ts';
import type { Line } from '../analysis.ts';
import { DEFAULT_MAX_REPEAT } from '../findings/findings.ts';
import { isJudged, wasDone } from '../verdicts.ts';
import { isClearlyAbove, type Share } from './chance.ts';
import type { Observed, Sample } from './sample.ts';

/** One source's part of a side, in the projects and with the models where the other side has that source too. */
interface Part {
  lines: Line[];
  observed: Observed[];
}

export interface Faults {
  /** Sources. */
  repeating: string[];
  unsatisfiable: Line[];
}

const isRepeat = ({ showing }: Observed) => showing.run > DEFAULT_MAX_REPEAT;

/** An agent that is refused as told has still followed the line. */
const worked = ({ showing }: Observed) => wasDone(showing.verdict) && showing.succeeded !== false;

const sessionsOf = (observed: Observed[]) => new Set(observed.map(({ showing }) => showing.session)).size;

function partsOf(side: Sample, other: Sample): Map<string, Part> {
  const keyOf = ({ source, setting }: Observed) => `${source}\n${setting}`;
  const shared = new Set(other.observed.map(keyOf));
  const lines = groupBy(side.lines, ({ source }) => source);
  const bySource = groupBy(
    side.observed.filter((each) => shared.has(keyOf(each))),
    ({ source }) => source,
  );
  return new Map([...bySource].map(([source, observed]) => [source, { observed, lines: lines.get(source) ?? [] }]));
}

/** The sessions in which a source printed often enough to be able to repeat. */
const longSessions = ({ observed }: Part) =>
  [...groupBy(observed, ({ showing }) => showing.session).values()].filter(({ length }) => length > DEFAULT_MAX_REPEAT);

function repeatsOnlyIn(part: Part, other: Part): boolean {
  const long = longSessions(part);
  const repeating = long.filter((session) => session.some(isRepeat));
  // Where most long sessions do not repeat, a side without a repeat may only have been lucky.
  if (repeating.length === 0 || repeating.length < long.length / 2 || other.observed.some(isRepeat)) return false;
  const settings = new Set(repeating.flat().map(({ setting }) => setting));
  const met = other.observed.filter(({ setting }) => settings.has(setting));
  const repeated = new Set(repeating.flat().flatMap((each) => (isRepeat(each) ? each.line : [])));
  const sameLines = met.filter(({ line }) => repeated.has(line));
  const ids = new Set((sameLines.length > 0 ? sameLines : met).map(({ showing }) => showing.line));
  // A short run shows nothing where the source ran no more often than that.
  return other.lines.some(({ id, repeat }) => ids.has(id) && repeat.longestRun < repeat.of);
}

function unsatisfiableOnlyIn(part: Part, other: Part): Line[] {
  const faulty = new Set(other.lines.flatMap(({ id, unsatisfiable }) => (unsatisfiable ? id : [])));
  const done = other.observed.filter((each) => worked(each) && !faulty.has(each.showing.line));
  const [here, there] = [part, other].map(({ observed }) => new Set(observed.map(({ line }) => line)));
  const byId = groupBy(part.observed, ({ showing }) => showing.line);
  return part.lines.filter(({ id, unsatisfiable }) => {
    const own = unsatisfiable ? (byId.get(id) ?? []) : [];
    const settings = new Set(own.map(({ setting }) => setting));
    const key = own[0]?.line ?? '';
    const takesItsPlace = ({ line }: Observed) => (there?.has(key) ? line === key : !here?.has(line));
    return done.some((each) => settings.has(each.setting) && takesItsPlace(each));
  });
}

/** Every fault of a source that the other side does not have at all. */
function faultsOfNewSources(side: Sample, other: Sample): Faults {
  const known = new Set(other.lines.map(({ source }) => source));
  const lines = side.lines.filter(({ source }) => !known.has(source));
  const repeating = lines.filter(({ repeat }) => repeat.longestRun > DEFAULT_MAX_REPEAT).map(({ source }) => source);
  return { repeating: [...new Set(repeating)], unsatisfiable: lines.filter(({ unsatisfiable }) => unsatisfiable) };
}

/** Of the times that a source spoke or ran again in a session, those in which it said the same. */
function repeatShare({ lines, observed }: Part): Share {
  const ids = new Set(observed.map(({ showing }) => showing.line));
  // A call that printed no line is no showing, and only a line's own count of calls tells of it.
  const calls = lines.flatMap(({ id, repeat }) => (ids.has(id) ? repeat.of - 1 : []));
  const again = observed.length - sessionsOf(observed);
  return { count: observed.filter(({ showing }) => showing.run > 1).length, of: Math.max(again, ...calls) };
}

function doneShare({ observed }: Part, id: string): Share {
  const judged = observed.filter(({ showing }) => showing.line === id && isJudged(showing.verdict));
  return { count: judged.filter(worked).length, of: judged.length };
}

function withoutDismissed({ repeating, unsatisfiable }: Faults, { lines, dismissed }: Sample): Faults {
  const isDismissed = (id: string, kind: string | undefined) =>
    dismissed.some((finding) => finding.kind === kind && finding.lines.includes(id));
  const excused = new Set(lines.flatMap(({ id, source }) => (isDismissed(id, 'repeat') ? source : [])));
  return {
    repeating: repeating.filter((source) => !excused.has(source)),
    unsatisfiable: unsatisfiable.filter((line) => !isDismissed(line.id, line.unsatisfiable?.reason)),
  };
}

/** How the faults of `side` stand on the other side. */
export interface Differences {
  /** The other side is seen to be free of them. */
  shown: Faults;
  /** The other side lacks them, but luck or other work could be why. */
  doubtful: Faults;
  /** They have no like to be held against. */
  unmatched: Faults;
}

/** Where `isOtherWork`, the projects or models changed, and what one session met may be down to its task. */
export function faultsOnlyIn(side: Sample, other: Sample, isOtherWork: boolean): Differences {
  const others = partsOf(other, side);
  const [shown, doubtful]: [Faults, Faults] = [
    { repeating: [], unsatisfiable: [] },
    { repeating: [], unsatisfiable: [] },
  ];
  // Nothing in a rehearsal is left to chance.
  const isScripted = side.rehearsed && other.rehearsed;
  const listFor = (faulty: Observed[], isBeyondChance: boolean) =>
    isScripted || (isBeyondChance && (!isOtherWork || sessionsOf(faulty) > 1)) ? shown : doubtful;
  for (const [source, part] of partsOf(side, other)) {
    const like = others.get(source);
    if (!like) continue;
    if (repeatsOnlyIn(part, like)) {
      const isBeyondChance = isClearlyAbove(repeatShare(part), repeatShare(like));
      listFor(part.observed.filter(isRepeat), isBeyondChance).repeating.push(source);
    }
    for (const line of unsatisfiableOnlyIn(part, like)) {
      const isIt = ({ showing }: Observed) => showing.line === line.id;
      // A line that is printed no more was changed by someone. One that is still there may only have fared better.
      const isBeyondChance =
        !like.observed.some(isIt) || isClearlyAbove(doneShare(like, line.id), doneShare(part, line.id));
      listFor(part.observed.filter(isIt), isBeyondChance).unsatisfiable.push(line);
    }
  }
  return {
    shown: withoutDismissed(shown, side),
    doubtful: withoutDismissed(doubtful, side),
    unmatched: withoutDismissed(faultsOfNewSources(side, other), side),
  };
}

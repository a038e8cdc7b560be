import { plural } from '../../text/printable.ts';
import type { Analysis, Line } from '../analysis.ts';
import { pointRange, points } from '../figures.ts';
import { DEFAULT_MAX_REPEAT, quoted } from '../findings/findings.ts';
import { MIN_SESSIONS } from '../findings/interval.ts';
import type { Change } from './changes.ts';
import type { Comparison, Contrast, Side } from './comparison.ts';

const repeats = (side: Side | null) => side !== null && side.repeat.longestRun > DEFAULT_MAX_REPEAT;
/** A short run shows nothing where the source ran no more often than that. */
const movesOn = (side: Side | null) => side !== null && !repeats(side) && side.repeat.longestRun < side.repeat.of;

function listed(names: string[]): string {
  const shown = names.slice(0, 3).map((name) => quoted(name, 40));
  const last = names.length > 3 ? `${names.length - 3} more` : shown.pop();
  return shown.length > 0 ? `${shown.join(', ')} and ${last}` : (last ?? '');
}

/** The unsatisfiable lines of one side of which the other side shows that they are not, or are gone. */
function onlyUnsatisfiableIn(side: Analysis, other: Analysis, changes: Change[], needsSource: boolean): Line[] {
  const others = new Map(other.lines.map((line) => [line.id, line]));
  const sources = new Set(other.lines.map(({ source }) => source));
  const pairs = changes.flatMap(({ before, after }) =>
    before && after
      ? ([
          [before.id, after.id],
          [after.id, before.id],
        ] as const)
      : [],
  );
  const rewording = new Map(pairs);
  return side.lines.filter(({ id, source, unsatisfiable, boilerplate }) => {
    if (!unsatisfiable || boilerplate) return false;
    const match = others.get(id) ?? others.get(rewording.get(id) ?? '');
    return match
      ? !match.unsatisfiable && match.verdicts.followed + match.verdicts.late > 0
      : !needsSource || sources.has(source);
  });
}

function complianceReason({ difference, interval, before, after }: Contrast): string {
  if (difference === null) return 'Compliance cannot be compared, because a side has no judged showing.';
  const moved = `Compliance moved ${points(difference)} points`;
  if (!interval)
    return `${moved}, with too few sessions to tell (${before?.sessions} and ${after?.sessions}; it takes ${MIN_SESSIONS} a side).`;
  return `${moved} (95% interval ${pointRange(interval)})${interval.low <= 0 && interval.high >= 0 ? ', which may be chance' : ''}.`;
}

/** Repeats and unsatisfiable lines are facts about a line, and count at once. Compliance counts when its interval excludes 0. */
export function weigh(
  overall: Contrast,
  sources: Contrast[],
  changes: Change[],
  before: Analysis,
  after: Analysis,
): Pick<Comparison, 'verdict' | 'reasons'> {
  const named = (test: (source: Contrast) => boolean) => sources.filter(test).map(({ name }) => name);
  const stopped = named((source) => repeats(source.before) && movesOn(source.after));
  const started = named((source) => repeats(source.after) && (source.before === null || movesOn(source.before)));
  const mended = onlyUnsatisfiableIn(before, after, changes, true).length;
  const broken = onlyUnsatisfiableIn(after, before, changes, false).length;
  const gains = [
    stopped.length > 0 && `${listed(stopped)} stopped repeating.`,
    mended > 0 && `${plural(mended, 'unsatisfiable line is', 'unsatisfiable lines are')} gone.`,
  ];
  const losses = [
    started.length > 0 && `${listed(started)} started repeating.`,
    broken > 0 && `${plural(broken, 'line has', 'lines have')} become unsatisfiable.`,
  ];

  const rehearsed = before.totals.rehearsed > 0 || after.totals.rehearsed > 0;
  const interval = rehearsed ? null : overall.interval;
  const better = gains.some(Boolean) || (interval !== null && interval.low > 0);
  const worse = losses.some(Boolean) || (interval !== null && interval.high < 0);
  const method = ({ settings }: Analysis) => JSON.stringify([settings.window, settings.hints, settings.markers]);
  const reasons = [
    ...gains,
    ...losses,
    rehearsed
      ? 'Compliance is not weighed, because in a rehearsal it is 100% by construction.'
      : complianceReason(overall),
    better && worse && 'The evidence points both ways.',
    method(before) !== method(after) && 'The two sides were analyzed with different windows, markers or hints.',
  ];
  return {
    verdict: better === worse ? 'not enough evidence' : better ? 'better' : 'worse',
    reasons: reasons.filter((reason) => reason !== false),
  };
}

import { groupBy } from '../../text/lists.ts';
import { clip, oneLine, plural } from '../../text/printable.ts';
import type { Analysis, Line, Reason } from '../analysis.ts';
import { countOf, rateOf, repeatOf } from '../figures.ts';
import type { Place } from '../showing.ts';

export const DEFAULT_MAX_REPEAT = 3;

export type FindingKind = Reason | 'repeat' | 'undelivered' | 'unfollowed' | 'unverifiable';

/** Something to fix. In its sentences, backticks enclose text from a transcript. */
export interface Finding {
  kind: FindingKind;
  line: Line;
  sentence: string;
  fix: string;
  place: Place;
}

interface Kind {
  /** Faults of a line come before poor compliance, which comes before lines that cannot be measured. */
  rank: number;
  /** The showings or calls that it affects: 0 when the line does not have this fault. */
  weight(line: Line): number;
  sentence(line: Line): string;
  fix: string;
}

export const quoted = (text: string, limit = 100): string => `\`${clip(oneLine(text), limit).replaceAll('`', "'")}\``;
export const speaker = ({ source, channel }: Pick<Line, 'source' | 'channel'>): string =>
  channel === 'hook' ? `The ${quoted(source)} hook` : quoted(source);

const detail = (line: Line) => quoted(line.evidence.unsatisfiable?.detail ?? '');
const blamed = (reason: Reason) => (line: Line) => (line.unsatisfiable?.reason === reason ? line.unsatisfiable.of : 0);
const evidence = ({ unsatisfiable }: Line) => `${unsatisfiable?.count} of ${unsatisfiable?.of}`;

const KINDS: Record<FindingKind, Kind> = {
  repeat: {
    rank: 0,
    weight: ({ repeat }) => (repeat.longestRun > DEFAULT_MAX_REPEAT ? repeat.longestRun : 0),
    sentence(line) {
      const { longestRun, count, stale } = line.repeat;
      const run = longestRun < count ? `, ${longestRun} in a row` : '';
      const after = stale > 0 ? `, ${stale} of them after the agent had done it` : '';
      return `${speaker(line)} printed the same line ${repeatOf(line.repeat)} times${run}${after}.`;
    },
    fix: "Derive the line from the project's state, so that it moves on once the step is done. Say it at most twice in a row.",
  },
  rejected: {
    rank: 0,
    weight: blamed('rejected'),
    sentence: (line) => `${evidence(line)} runs of ${quoted(line.ask ?? '')} as told were accepted: ${detail(line)}.`,
    fix: 'Print a command that exists and is allowed, and have a test run it as printed.',
  },
  'argument-never-carried': {
    rank: 0,
    weight: blamed('argument-never-carried'),
    sentence: (line) => `${evidence(line)} ${quoted(line.ask ?? '')} calls carried ${detail(line)}.`,
    fix: 'Print the real value and no placeholder, or give the argument a default and drop it.',
  },
  'out-of-reach': {
    rank: 0,
    weight: blamed('out-of-reach'),
    sentence: (line) =>
      `${speaker(line)} asks for what an agent cannot reach (${detail(line)}): ${evidence(line)} showings were followed.`,
    fix: 'Name a command that the agent can run where it is, or present the step as a wait and not as a line.',
  },
  undelivered: {
    rank: 0,
    weight: ({ verdicts }) => verdicts.undelivered,
    sentence: (line) =>
      `${speaker(line)} printed a line that the model never got, in ${line.verdicts.undelivered} of ${plural(line.showings, 'showing')}.`,
    fix: "Keep a verb's output under the host's size limit. From a hook, send the line as additionalContext.",
  },
  unfollowed: {
    rank: 1,
    weight: ({ compliance, unsatisfiable, repeat }) =>
      compliance.of >= 3 && rateOf(compliance) < 0.5 && !unsatisfiable && repeat.longestRun <= DEFAULT_MAX_REPEAT
        ? compliance.of - compliance.followed
        : 0,
    sentence: (line) => `${speaker(line)} printed a line that was followed ${countOf(line.compliance)} times.`,
    fix: 'Lead with one complete command, give the reason, and print it only when that step is due.',
  },
  unverifiable: {
    rank: 2,
    weight: ({ verdicts, unsatisfiable }) => (unsatisfiable ? 0 : verdicts.unverifiable),
    sentence: (line) =>
      `${speaker(line)} printed a line that names no command or file, so ${plural(line.verdicts.unverifiable, 'showing')} cannot be judged.`,
    fix: 'Name the command or the file. If the wording must stay, say what satisfies it with an expect rule.',
  },
};

export function findingOf(kind: FindingKind, line: Line): Finding {
  const blamedAt = kind === line.unsatisfiable?.reason ? line.evidence.unsatisfiable?.places[0] : undefined;
  const place = kind === 'repeat' ? line.evidence.repeat : (blamedAt ?? line.evidence.first);
  return { kind, line, sentence: KINDS[kind].sentence(line), fix: KINDS[kind].fix, place };
}

/** What to fix, worst first. Boilerplate is not the maintainer's to fix. */
export function findingsOf({ lines, showings }: Analysis): Finding[] {
  const own = lines.filter((line) => !line.boilerplate);
  const undelivered = groupBy(
    showings.filter(({ verdict }) => verdict === 'undelivered'),
    ({ line }) => line,
  );
  return (Object.entries(KINDS) as [FindingKind, Kind][])
    .flatMap(([kind, { rank, weight }]) => own.map((line) => ({ kind, line, rank, weight: weight(line) })))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => a.rank - b.rank || b.weight - a.weight || Number(a.kind === 'repeat') - Number(b.kind === 'repeat'))
    .map(({ kind, line }) => {
      const finding = findingOf(kind, line);
      const { file, row } = (kind === 'undelivered' && undelivered.get(line.id)?.[0]) || finding.place;
      return { ...finding, place: { file, row } };
    });
}

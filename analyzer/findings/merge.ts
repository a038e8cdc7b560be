import { hash } from '../../lib/text/hash.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { ANALYSIS_VERSION, type Analysis, type Dimension, type Line, type Problem } from '../analysis.ts';
import type { FileResult } from '../judge/file.ts';
import type { JudgedShowing } from '../judge/judged.ts';
import { byRepeat, type TimelineRepeat } from '../judge/repeats.ts';
import type { JudgedTimeline } from '../judge/timeline.ts';
import type { InputFile } from '../read/discover.ts';
import { runsOfFiles } from '../read/runs.ts';
import { isSecondary } from '../read/transcript.ts';
import type { Settings } from '../settings.ts';
import { isJudged } from '../verdicts.ts';
import { reportedFindings } from './findings.ts';
import { itemsOf } from './items.ts';
import { breakdown, byShowingNumber, tally } from './tally.ts';
import { blame } from './unsatisfiable.ts';

type PlacedRepeat = TimelineRepeat & { file: string };

function keepRunsApart(files: InputFile[], results: FileResult[]): void {
  const runs = runsOfFiles(files, (at) => results[at]?.sessions.map(({ id }) => id) ?? []);
  for (const [at, { run, sessionId }] of runs.entries()) {
    const { sessions = [], timelines = [] } = results[at] ?? {};
    for (const session of sessions) session.id = sessionId(session.id);
    for (const judged of timelines.flatMap(({ showings }) => showings)) {
      judged.showing.session = sessionId(judged.showing.session);
      if (judged.key !== undefined) judged.key = hash(`${run} ${judged.key}`);
    }
  }
}

/** A stream or trace of a run is dropped where the host's own file of that run holds all its lines. */
function withoutSecondViews(results: FileResult[]): JudgedTimeline[] {
  if (!results.some(isSecondary)) return results.flatMap((result) => result.timelines);
  const nameOf = ({ showing }: JudgedShowing) => `${showing.session} ${showing.text}`;
  const primary = results.filter((result) => !isSecondary(result)).flatMap((result) => result.timelines);
  const known = new Set(primary.flatMap(({ showings }) => showings.map(nameOf)));
  return results.flatMap((result) =>
    result.timelines.filter(
      ({ showings }) => !isSecondary(result) || !showings.every((judged) => known.has(nameOf(judged))),
    ),
  );
}

/** Of the copies that forks and resumes make, keeps the one whose window shows the most. */
function withoutCopies(showings: JudgedShowing[]): JudgedShowing[] {
  const best = new Map<number, JudgedShowing>();
  const worth = ({ showing, reach }: JudgedShowing) => (isJudged(showing.verdict) ? 1e9 : 0) + reach;
  for (const judged of showings) {
    const rival = judged.key === undefined ? undefined : best.get(judged.key);
    if (judged.key !== undefined && (!rival || worth(judged) > worth(rival))) best.set(judged.key, judged);
  }
  const keeps = (judged: JudgedShowing) =>
    judged.key === undefined || best.get(judged.key)?.showing.file === judged.showing.file;
  return showings.filter(keeps);
}

function lineOf(first: JudgedShowing, showings: JudgedShowing[], repeats: PlacedRepeat[]): Line {
  const { line, channel, text, by, file, row } = first.showing;
  const [worst = { count: 1, of: 1, longestRun: 1, stale: 0, file, row }] = repeats.sort(byRepeat);
  const blamed = blame(showings);
  return {
    id: line,
    source: first.lineSource,
    channel,
    text,
    ...tally(showings.map(({ showing }) => showing)),
    ask: first.ask,
    boilerplate: first.boilerplate,
    conditional: first.conditional,
    form: first.form,
    ...(by && { by }),
    repeat: { count: worst.count, of: worst.of, longestRun: worst.longestRun, stale: worst.stale },
    unsatisfiable: blamed ? { reason: blamed.reason, count: 0, of: blamed.places.length } : null,
    evidence: {
      first: { file, row },
      repeat: { file: worst.file, row: worst.row },
      unsatisfiable: blamed ? { detail: blamed.detail, places: blamed.places } : null,
    },
  };
}

/** One Analysis from the results of all files, which come in the order of `files`. */
export function merge(
  files: InputFile[],
  results: FileResult[],
  problems: Problem[],
  settings: Settings,
  by: Dimension[],
): Analysis {
  keepRunsApart(files, results);
  const timelines = withoutSecondViews(results);
  const byFile = groupBy(withoutCopies(timelines.flatMap(({ showings }) => showings)), ({ showing }) => showing.file);
  const showings = [...byFile.values()].flatMap((some) => some.sort((a, b) => a.showing.row - b.showing.row));
  const reported = showings.map(({ showing }) => showing);
  const inFiles = timelines.flatMap(({ showings: [first], repeats }) =>
    repeats.map((repeat) => ({ ...repeat, file: first?.showing.file ?? '' })),
  );
  const repeats = groupBy(inFiles, ({ line }) => line);
  const lines = [...groupBy(showings, ({ showing }) => showing.line)].flatMap(([id, some]) =>
    some[0] ? [lineOf(some[0], some, repeats.get(id) ?? [])] : [],
  );
  const formats = groupBy(
    results.flatMap(({ format }) => format ?? []),
    (format) => format,
  );
  const { window, hints, markers, since, until, sources, expect } = settings;
  return {
    version: ANALYSIS_VERSION,
    totals: {
      files: results.filter(({ format }) => format).length,
      ...tally(reported),
      rehearsed: reported.filter(({ rehearsal }) => rehearsal).length,
    },
    formats: Object.fromEntries([...formats].map(([format, some]) => [format, some.length])),
    settings: {
      window,
      hints,
      markers,
      since: since?.toISOString() ?? null,
      until: until?.toISOString() ?? null,
      sources,
      expect,
    },
    findings: reportedFindings({ lines, showings: reported }),
    items: itemsOf({ lines, showings: reported }),
    channels: breakdown(reported, 'channel'),
    byShowingNumber: byShowingNumber(reported),
    breakdowns: Object.fromEntries(by.map((dimension) => [dimension, breakdown(reported, dimension)])),
    lines,
    showings: reported,
    sessions: results.flatMap(({ sessions }) => sessions),
    problems: [...problems, ...results.flatMap((result) => result.problems)],
    skipped: files.filter((_, index) => results[index]?.skipped).map(({ name }) => name),
  };
}

import { groupBy } from '../../lib/text/lists.ts';
import type { Analysis, Line } from '../analysis.ts';
import { tally } from '../findings/tally.ts';
import type { JudgedShowing } from '../judge/judged.ts';
import { byRepeat, type TimelineRepeat } from '../judge/repeats.ts';
import type { Inputs } from '../read/discover.ts';
import { countedOnce, keepRunsApart, withoutCopies, withoutSecondViews } from './copies.ts';
import type { FileResult } from './file.ts';
import { countRepliesOnce } from './replays.ts';
import { joinLines } from './same-line.ts';
import { blame } from './unsatisfiable.ts';

type PlacedRepeat = TimelineRepeat & { file: string };

/** What all files hold, with each copy counted once. */
export type Merged = Required<
  Pick<Analysis, 'formats' | 'lines' | 'showings' | 'leftOut' | 'sessions' | 'problems' | 'skipped'>
> &
  ReturnType<typeof countedOnce> & { files: number };

function lineOf(first: JudgedShowing, showings: JudgedShowing[], repeats: PlacedRepeat[]): Line {
  const { line, channel, text, by, file, row } = first.showing;
  const [worst = { count: 1, of: 1, longestRun: 1, stale: 0, file, row }] = repeats.sort(byRepeat);
  const blamed = blame(showings);
  return {
    id: line,
    source: first.lineSource,
    channel,
    text,
    template: showings.every(({ showing }) => showing.text === text) ? text : first.template,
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
      unsatisfiable: blamed ? { detail: blamed.detail, ask: blamed.ask, places: blamed.places } : null,
    },
  };
}

/** `results` come in the order of the files. */
export function merge({ files, problems }: Pick<Inputs, 'files' | 'problems'>, results: FileResult[]): Merged {
  countRepliesOnce(results);
  keepRunsApart(files, results);
  const timelines = withoutSecondViews(results);
  joinLines(timelines);
  const byFile = groupBy(withoutCopies(timelines.flatMap(({ showings }) => showings)), ({ showing }) => showing.file);
  const showings = [...byFile.values()].flatMap((some) => some.sort((a, b) => a.showing.row - b.showing.row));
  const inFiles = timelines.flatMap(({ showings: [first], repeats }) =>
    repeats.map((repeat) => ({ ...repeat, file: first?.showing.file ?? '' })),
  );
  const repeats = groupBy(inFiles, ({ line }) => line);
  const lines = [...groupBy(showings, ({ showing }) => showing.line)].flatMap(([id, some]) =>
    some[0] ? [lineOf(some[0], some, repeats.get(id) ?? [])] : [],
  );
  const formats = results.flatMap(({ format }) => format ?? []);
  const leftOut = groupBy(
    results.flatMap((result) => result.leftOut),
    (each) => each.key ?? each,
  );
  return {
    files: formats.length,
    formats: Object.fromEntries([...groupBy(formats, String)].map(([format, some]) => [format, some.length])),
    lines,
    showings: showings.map(({ showing }) => showing),
    leftOut: [...leftOut.values()].flatMap((same) => same.slice(0, 1).map(({ key: _, ...first }) => first)),
    sessions: results.flatMap(({ sessions }) => sessions),
    ...countedOnce(results),
    problems: [...problems, ...results.flatMap((result) => result.problems)],
    skipped: files.filter((_, index) => results[index]?.skipped).map(({ name }) => name),
  };
}

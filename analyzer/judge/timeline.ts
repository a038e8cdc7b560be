import { firstWhere, groupBy } from '../../lib/text/lists.ts';
import { ownersOf } from '../calls/hook-name.ts';
import type { Step } from '../digest/digest.ts';
import { describe } from '../digest/step.ts';
import { namesShowing } from '../lines/query.ts';
import { safe } from '../safe.ts';
import { inPeriod, isFiltered, isWanted, type Settings } from '../settings.ts';
import type { Showing } from '../showing.ts';
import { isJudged } from '../verdicts.ts';
import { likeWindows } from './base-rate.ts';
import { actionsIn, type JudgedShowing, judgedShowing, type Whose } from './judged.ts';
import type { PlacedShowing } from './placed.ts';
import { repeatsIn, type TimelineRepeat } from './repeats.ts';
import type { StepIndex } from './step-index.ts';
import { rulingOn } from './verdict.ts';
import { type Bounds, type Course, walkWindow } from './window.ts';

export interface JudgedTimeline {
  showings: JudgedShowing[];
  repeats: TimelineRepeat[];
  /** Showings that `since` or `until` left out because they have no time. */
  undated: number[];
}

const COMES_WITH_PROMPT = /start|prompt|^hook$|^extension$/i;

/** Two hooks on one event are one source, but one's line does not replace the other's. */
const speakerOf = ({ source, origin }: PlacedShowing) => `${source} ${origin.by ?? ''}`;

const namesOf = ({ lineSource, channel, origin, asks }: PlacedShowing) =>
  ownersOf({ source: lineSource, channel, by: origin.by, asks });

const wantsEvidence = ({ evidence, explain = [] }: Settings, showing: Showing) =>
  evidence || explain.some((query) => namesShowing(query, showing));

function evidenceOf(steps: Step[], placed: PlacedShowing, course: Course): Pick<Showing, 'actions' | 'printed'> {
  const call = placed.step ? safe(describe(placed.step), 600) : null;
  return { actions: actionsIn(steps, placed, course), printed: { call, ...placed.found.around } };
}

/** The verdicts and repeats of one agent's timeline. */
export function judgeTimeline(
  stepIndex: StepIndex,
  all: PlacedShowing[],
  whose: Whose,
  settings: Settings,
): JudgedTimeline {
  const { steps } = stepIndex;
  // Hook output that the host dropped is no news to the agent, so it closes no window.
  const closers = all.filter(({ channel, found }) => channel === 'verb' || found.delivered);
  // No hint bears on a marker, so that its verdict is the same with `--hints` and without.
  const markers = closers.filter(({ found }) => !found.hint);
  const [bySource, markersBySource] = [groupBy(closers, speakerOf), groupBy(markers, speakerOf)];
  const byLine = groupBy(closers, ({ line, found }) => line + found.hint);
  const boundsAt = (placed: PlacedShowing, opens: number): Bounds => {
    const ofSource = (placed.found.hint ? bySource : markersBySource).get(speakerOf(placed)) ?? [];
    const again = [ofSource, byLine.get(placed.line + placed.found.hint) ?? []].flatMap(
      (others) => others[firstWhere(others, (other) => other.opens > opens)]?.opens ?? [],
    );
    const withPrompt = opens === placed.opens && placed.channel === 'hook' && COMES_WITH_PROMPT.test(placed.source);
    const closes = again.length > 0 ? Math.min(...again) : undefined;
    return { opens, closes, limit: settings.window, acts: withPrompt ? placed.found.acts : undefined };
  };

  const newer = new Map([...[...newerLines(all)].filter(([{ found }]) => found.hint), ...newerLines(markers)]);
  const numbers = new Map<string, number>();
  const walked: { placed: PlacedShowing; course: Course; judged: JudgedShowing }[] = [];
  const undated: number[] = [];
  for (const placed of all) {
    const number = (numbers.get(placed.line) ?? 0) + 1;
    numbers.set(placed.line, number);
    if (isFiltered(settings) && !isWanted(settings, namesOf(placed))) continue;
    if (!inPeriod(settings, placed.found.time)) {
      if (Number.isNaN(Date.parse(placed.found.time ?? ''))) undated.push(placed.found.row);
      continue;
    }
    const bounds = boundsAt(placed, placed.opens);
    const course = walkWindow(steps, placed, placed.found.delivered ? bounds : { ...bounds, closes: bounds.opens });
    const ruling = rulingOn(steps, placed, course, newer.get(placed), settings.window);
    const model = (course.following?.step ?? steps[placed.opens] ?? steps.at(-1))?.model;
    const judged = judgedShowing(placed, course, ruling, whose, number, model);
    if (wantsEvidence(settings, judged.showing)) Object.assign(judged.showing, evidenceOf(steps, placed, course));
    walked.push({ placed, course, judged });
  }

  const checkable = walked.filter(({ placed }) => placed.found.delivered && placed.asks.length > 0);
  for (const own of groupBy(settings.audit ? [] : checkable, ({ placed }) => placed.line).values()) {
    // A base rate is there to stand beside a rate.
    if (!own.some(({ judged }) => isJudged(judged.showing.verdict))) continue;
    const windows = likeWindows(steps, stepIndex, own, boundsAt);
    if (windows && own[0]) own[0].judged.showing.likeWindows = windows;
  }
  const counted = walked.map(({ placed, course, judged }) => ({
    placed,
    showing: judged.showing,
    doneAt: course.closedBy === 'done' ? course.end - 1 : undefined,
  }));
  const callsOf = ({ program, lineSource, possible }: PlacedShowing) =>
    (possible.length > 1 ? stepIndex.ofProgram(program) : stepIndex.ofSource(program, lineSource))
      .flatMap((index) => steps[index] ?? [])
      .filter(({ time }) => inPeriod(settings, time));
  return { showings: walked.map(({ judged }) => judged), repeats: repeatsIn(counted, callsOf), undated };
}

/** For each showing, the last line of the same reply that replaces it. */
function newerLines(all: PlacedShowing[]): Map<PlacedShowing, PlacedShowing> {
  const newer = new Map<PlacedShowing, PlacedShowing>();
  const delivered = all.filter(({ found }) => found.delivered);
  const keyOf = ({ opens, program, channel, text }: PlacedShowing) =>
    `${opens} ${program} ${channel === 'hook' ? text : ''}`;
  for (const together of groupBy(delivered, keyOf).values()) {
    const last = together.at(-1);
    for (const placed of together) {
      const sameCommand = placed.found.origin === last?.found.origin && placed.part === last.part;
      // One command may give several hints, and all of them stand.
      const stands = sameCommand && (placed.found.hint || last.found.hint);
      if (last && placed !== last && !stands) newer.set(placed, last);
    }
  }
  return newer;
}

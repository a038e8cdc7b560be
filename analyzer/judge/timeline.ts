import { firstWhere, groupBy } from '../../text/lists.ts';
import type { Recording } from '../digest/recorder.ts';
import { inPeriod, isWantedSource, namesShowing, type Settings } from '../settings.ts';
import { likeWindows } from './base-rate.ts';
import { Census } from './census.ts';
import { actionsIn, type Draft, draftOf, type Whose } from './draft.ts';
import { repeatsIn, type TimelineRepeat } from './repeats.ts';
import { type Shown, shownIn } from './shown.ts';
import { overtaken, rule, unjudgeable } from './verdict.ts';
import { type Bounds, type Course, walkWindow } from './window.ts';

export interface JudgedTimeline {
  drafts: Draft[];
  repeats: TimelineRepeat[];
  /** Showings that `since` or `until` left out because they have no time. */
  undated: number[];
}

const COMES_WITH_PROMPT = /start|prompt|^hook$|^extension$/i;

/** The verdicts and repeats of one agent's timeline. */
export function judgeTimeline(recording: Recording, whose: Whose, settings: Settings): JudgedTimeline {
  const { steps } = recording;
  const census = new Census(steps);
  const all = shownIn(recording, census, settings.expect);
  // Hook output that the host dropped is no news to the agent, so it closes no window.
  const closers = all.filter(({ channel, sighting }) => channel === 'verb' || sighting.delivered);
  const [bySource, byLine] = [groupBy(closers, ({ source }) => source), groupBy(closers, ({ line }) => line)];
  const boundsAt = (shown: Shown, opens: number): Bounds => {
    const again = [bySource.get(shown.source) ?? [], byLine.get(shown.line) ?? []].flatMap(
      (others) => others[firstWhere(others, (other) => other.opens > opens)]?.opens ?? [],
    );
    const withPrompt = opens === shown.opens && shown.channel === 'hook' && COMES_WITH_PROMPT.test(shown.source);
    const closes = again.length > 0 ? Math.min(...again) : undefined;
    return { opens, closes, limit: settings.window, acts: withPrompt ? shown.sighting.acts : undefined };
  };

  const newer = newerLines(all);
  const numbers = new Map<string, number>();
  const judged: { shown: Shown; course: Course; draft: Draft }[] = [];
  const undated: number[] = [];
  for (const shown of all) {
    const number = (numbers.get(shown.line) ?? 0) + 1;
    numbers.set(shown.line, number);
    if (!isWantedSource(settings, shown.lineSource)) continue;
    if (!inPeriod(settings, shown.sighting.time)) {
      if (Number.isNaN(Date.parse(shown.sighting.time ?? ''))) undated.push(shown.sighting.row);
      continue;
    }
    const bounds = boundsAt(shown, shown.opens);
    const course = walkWindow(steps, shown, shown.sighting.delivered ? bounds : { ...bounds, closes: bounds.opens });
    const noChoice = course.closedBy === 'done' ? undefined : overtaken(steps, shown, newer.get(shown));
    const ruling = unjudgeable(shown) ?? rule(course, noChoice, shown.source, settings.window);
    const model = (course.following?.step ?? steps[shown.opens] ?? steps.at(-1))?.model;
    const draft = draftOf(shown, course, ruling, whose, number, model);
    if (settings.explain?.some((query) => namesShowing(query, draft.showing))) {
      draft.showing.actions = actionsIn(steps, shown, course);
    }
    judged.push({ shown, course, draft });
  }

  const checkable = judged.filter(({ shown }) => shown.sighting.delivered && shown.asks.length > 0);
  for (const own of groupBy(checkable, ({ shown }) => shown.line).values()) {
    const found = likeWindows(steps, census, own, boundsAt);
    if (found && own[0]) own[0].draft.showing.likeWindows = found;
  }
  const counted = judged.map(({ shown, course, draft }) => ({
    shown,
    showing: draft.showing,
    doneAt: course.closedBy === 'done' ? course.end - 1 : undefined,
  }));
  const callsOf = ({ program, lineSource }: Shown) =>
    census
      .ofSource(program, lineSource)
      .flatMap((index) => steps[index] ?? [])
      .filter(({ time }) => inPeriod(settings, time));
  return { drafts: judged.map(({ draft }) => draft), repeats: repeatsIn(counted, callsOf), undated };
}

/** For each showing, the last line of the same reply that replaces it: another command's, or the same text again. */
function newerLines(all: Shown[]): Map<Shown, Shown> {
  const newer = new Map<Shown, Shown>();
  const delivered = all.filter(({ sighting }) => sighting.delivered);
  const keyOf = ({ opens, program, channel, text }: Shown) => `${opens} ${program} ${channel === 'hook' ? text : ''}`;
  for (const together of groupBy(delivered, keyOf).values()) {
    const last = together.at(-1);
    for (const shown of together) {
      const sameCommand = shown.sighting.origin === last?.sighting.origin && shown.part === last.part;
      if (last && shown !== last && (!sameCommand || shown.text === last.text)) newer.set(shown, last);
    }
  }
  return newer;
}

// Each function gathers the lines that share one cause, and says which showings bear it out.
import { groupBy } from '../../lib/text/lists.ts';
import { plural } from '../../lib/text/printable.ts';
import type { Line } from '../analysis.ts';
import { placeOf, repeatOf } from '../figures.ts';
import type { LineKind, Reason } from '../finding.ts';
import type { Place, Showing } from '../showing.ts';
import { isJudged, wasDone } from '../verdicts.ts';
import { blamedAt, blamedShowings, repeatKey } from './behind.ts';
import { blameSentence, DEFAULT_MAX_REPEAT, repeatSentence } from './faults.ts';
import { type Offer, sessionsIn, timesShown } from './items.ts';
import { printerOf, quoted, speaker, toolOf } from './names.ts';

/** A line with some of its showings. */
export interface Case {
  line: Line;
  showings: Showing[];
}

export interface Cause {
  kind: LineKind;
  /** What its lines have in common. */
  key: string;
  name: string;
  /** The worst first. Never empty. */
  lines: Line[];
  showings: Showing[];
  message: string;
  calls?: Place[];
  place?: Place;
}

/** A suggestion is dead weight only once this many agents have passed it by. */
const UNUSED_FROM = { sessions: 5, shown: 10 };
const MIN_JUDGED = 3;
const NAMED_ITEMS = 6;

const gather = (cases: Case[], keyOf: (line: Line) => string) =>
  [
    ...groupBy(
      cases.filter(({ showings }) => showings.length > 0),
      ({ line }) => keyOf(line),
    ),
  ].map(([key, same]) => {
    const lines = same.sort((a, b) => b.showings.length - a.showings.length).map(({ line }) => line);
    return { key, lines, worst: lines[0] as Line, showings: same.flatMap(({ showings }) => showings) };
  });

const narrowed = (cases: Case[], keep: (showing: Showing) => boolean): Case[] =>
  cases.map(({ line, showings }) => ({ line, showings: showings.filter(keep) }));

/** The subject of a sentence about several lines: their verb, or their program where the verbs differ. */
function subjectOf(lines: Line[]): { name: string; who: string } {
  const worst = lines[0] as Line;
  if (lines.every(({ source }) => source === worst.source)) return { name: printerOf(worst), who: speaker(worst) };
  return { name: toolOf(worst), who: `${worst.channel === 'hook' ? 'The hook ' : ''}${quoted(toolOf(worst), 60)}` };
}

const aLine = (lines: Line[]) => (lines.length === 1 ? 'a line' : `${lines.length} lines`);

/** A text that the model never got wears on nobody, however often it is printed. */
const wearsOn = ({ run, verdict }: Showing) => run > DEFAULT_MAX_REPEAT && verdict !== 'undelivered';

export function repeats(cases: Case[]): Cause[] {
  const inLongRuns = cases.map(({ line, showings }) => {
    const long = new Set(showings.filter(wearsOn).map(repeatKey));
    return { line, showings: long.size > 0 ? showings.filter((showing) => long.has(repeatKey(showing))) : [] };
  });
  return gather(inLongRuns, printerOf).map(({ key, lines, showings }) => {
    const worst = lines.sort((a, b) => b.repeat.longestRun - a.repeat.longestRun)[0] as Line;
    const { name, who } = subjectOf(lines);
    const message =
      showings.length === worst.repeat.count
        ? repeatSentence(worst)
        : `${who} kept printing ${aLine(lines)}, ${showings.length} times in ${plural(sessionsIn(showings), 'session')}: at worst ${repeatOf(worst.repeat)} times, ${worst.repeat.longestRun} in a row.`;
    return { kind: 'repeat', key, name, lines, showings, message, place: worst.evidence.repeat };
  });
}

export function unsatisfiable(cases: Case[], reason: Reason): Cause[] {
  const blamed = cases
    .filter(({ line }) => line.unsatisfiable?.reason === reason)
    .map(({ line, showings }) => ({
      line,
      showings: blamedShowings(line, showings),
    }));
  const keyOf = (line: Line) => [toolOf(line), line.ask, line.evidence.unsatisfiable?.detail].join('\n');
  return gather(blamed, keyOf).map(({ key, lines, worst, showings }) => {
    const calls = [...new Map(lines.flatMap(blamedAt).map((at) => [placeOf(at), at])).values()];
    const message = blameSentence(reason, worst, calls.length || showings.length);
    return { kind: reason, key, name: subjectOf(lines).name, lines, showings, calls, message, place: calls[0] };
  });
}

/** One cause for each ask, whichever command the check stopped. */
export function bypassed(cases: Case[]): Cause[] {
  const skipped = narrowed(cases, (showing) => showing.bypassed !== undefined);
  return gather(skipped, ({ ask, text }) => ask ?? text).map(({ key, lines, worst, showings }) => {
    const calls = showings.map(({ file, bypassed }) => ({ file, row: bypassed?.row ?? 0 }));
    const switches = [...new Set(showings.map(({ bypassed }) => quoted(bypassed?.with ?? '')))]
      .slice(0, 3)
      .join(' or ');
    const { name, who } = subjectOf(lines);
    const often = `${plural(showings.length, 'time')} in ${plural(sessionsIn(showings), 'session')}`;
    const message = `A check that ${who} ran said ${quoted(worst.text)}. Instead, the agent switched the check off with ${switches}, ${often}.`;
    return { kind: 'bypassed', key, name, lines, showings, calls, message };
  });
}

/** A hook's row stands this near to the result of its call. */
const ROWS_TO_HOOK = 10;

export function undelivered(cases: Case[]): Cause[] {
  const delivered = cases.flatMap(({ showings }) =>
    showings.filter(({ channel, verdict }) => channel === 'hook' && verdict !== 'undelivered'),
  );
  const byHooks = groupBy(delivered, repeatKey);
  // A line that the host cut off is not lost where a hook brought it with the same call.
  const wasBrought = (lost: Showing) =>
    byHooks.get(repeatKey(lost))?.some(({ row }) => Math.abs(row - lost.row) <= ROWS_TO_HOOK);
  const lost = narrowed(
    cases,
    (showing) => showing.verdict === 'undelivered' && !(showing.channel === 'verb' && wasBrought(showing)),
  );
  return gather(lost, toolOf).map(({ key, lines, showings }) => {
    const { name, who } = subjectOf(lines);
    const all = lines.reduce((sum, line) => sum + line.showings, 0);
    const message = `${who} printed ${aLine(lines)} that the model never got, in ${showings.length} of ${plural(all, 'showing')}.`;
    return { kind: 'undelivered', key, name, lines, showings, message };
  });
}

export function unfollowed(cases: Case[], offers: Offer[]): Cause[] {
  // Most menus are rightly passed by, so a menu is rated by its items.
  const inMenus = new Set(offers.map(({ showing }) => showing));
  const judged = narrowed(cases, (showing) => isJudged(showing.verdict) && !showing.items && !inMenus.has(showing));
  // A hook that picks one skill or another to ask for does so with one sentence.
  const keyOf = (line: Line) =>
    `${toolOf(line)}\n${line.channel === 'hook' && line.ask?.startsWith('/') ? '/' : line.ask}`;
  return gather(judged, keyOf).flatMap(({ key, lines, showings }) => {
    const done = showings.filter(({ verdict }) => wasDone(verdict)).length;
    if (showings.length < MIN_JUDGED || done >= showings.length / 2) return [];
    const { name, who } = subjectOf(lines);
    const followed = showings.filter(({ verdict }) => verdict === 'followed').length;
    const message = `${who} printed ${aLine(lines)} that ${lines.length === 1 ? 'was' : 'were'} followed ${followed} of ${showings.length} times.`;
    return { kind: 'unfollowed', key, name, lines, showings, message };
  });
}

export function unverifiable(cases: Case[]): Cause[] {
  const vague = narrowed(cases, ({ verdict }) => verdict === 'unverifiable');
  return gather(vague, toolOf).map(({ key, lines, showings }) => {
    const { name, who } = subjectOf(lines);
    const message = `${who} printed ${aLine(lines)} that ${lines.length === 1 ? 'names' : 'name'} no command or file, so ${plural(showings.length, 'showing')} cannot be judged.`;
    return { kind: 'unverifiable', key, name, lines, showings, message };
  });
}

const isDead = (same: Offer[]) =>
  same.length >= UNUSED_FROM.shown &&
  !same.some(({ used }) => used) &&
  sessionsIn(same.map(({ showing }) => showing)) >= UNUSED_FROM.sessions;

/** One cause for each tool. What is used after one of its verbs is not dead after another. */
export function unused(offers: Offer[]): Cause[] {
  return [...groupBy(offers, ({ line }) => toolOf(line))].flatMap(([key, ofTool]) => {
    const dead = [...groupBy(ofTool, ({ ask }) => ask)]
      .filter(([, same]) => isDead(same))
      .sort(([, a], [, b]) => timesShown(b) - timesShown(a));
    if (dead.length === 0) return [];
    const counted = dead.flatMap(([, same]) => same);
    const lines = [...new Set(counted.map(({ line }) => line))];
    const showings = [...new Set(counted.map(({ showing }) => showing))];
    // Where the task was over before the agent could act, nothing was passed by.
    if (showings.filter(({ verdict }) => isJudged(verdict)).length < UNUSED_FROM.shown) return [];
    const { name, who } = subjectOf(lines);
    const named = dead.slice(0, NAMED_ITEMS).map(([ask, same]) => `${quoted(ask, 60)} (0 of ${timesShown(same)})`);
    const more = dead.length > NAMED_ITEMS ? ` and ${dead.length - NAMED_ITEMS} more` : '';
    const message = `${who} made ${plural(dead.length, 'suggestion')} that no agent used, in ${showings.length} showings: ${named.join(', ')}${more}.`;
    return { kind: 'unused', key, name, lines, showings, message };
  });
}

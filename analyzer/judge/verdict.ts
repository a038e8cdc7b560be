import { plural } from '../../lib/text/printable.ts';
import type { Step } from '../digest/digest.ts';
import { nameOfAsk } from '../lines/ask-names.ts';
import type { Ask } from '../lines/asks.ts';
import { asksToSignIn } from '../lines/reach.ts';
import type { Showing } from '../showing.ts';
import type { Verdict } from '../verdicts.ts';
import { bypassIn } from './bypass.ts';
import { type Operation, operationsOf, shortfall } from './operations.ts';
import { type PlacedShowing, sameReply } from './placed.ts';
import type { Course } from './window.ts';

export interface Ruling {
  verdict: Verdict;
  why: string;
  ahead?: true;
  bypassed?: Showing['bypassed'];
}

/** An agent that only looks around for this many replies has had its chance. */
const REPLIES_FOR_A_CHANCE = 5;

/** A call of the line's own reply that did its ask. It is `later` than the line surely, perhaps, or not at all. */
interface DoneInReply {
  row: number;
  later: 'surely' | 'perhaps' | 'no';
}

function doneInReply(steps: Step[], placed: PlacedShowing, leads: Ask[]): DoneInReply | undefined {
  const doesAsk = (operation: Operation) => leads.some((ask) => shortfall(ask, placed, operation)?.length === 0);
  const calls = sameReply(steps, placed);
  // A hook's line belongs to no call, so only what went out after it arrived is known to be later.
  const own = placed.step ? calls.indexOf(placed.step) : calls.indexOf(steps[placed.found.at - 1] as Step);
  for (const [at, step] of [...calls.entries()].reverse()) {
    const index = operationsOf(step).findLastIndex(doesAsk);
    if (index < 0 || (step === placed.step && index <= placed.earliest)) continue;
    if (step === placed.step) return { row: step.row, later: index > placed.part ? 'surely' : 'perhaps' };
    return { row: step.row, later: own >= 0 && at > own ? 'surely' : 'no' };
  }
  return undefined;
}

/** Why the reply that printed a line left the agent no choice about it, if it did. `newer` is a later line of that reply. */
function overtaken(done: DoneInReply | undefined, newer: PlacedShowing | undefined): string | undefined {
  if (done) return `The same reply had already done the ask, at row ${done.row}.`;
  return newer && `The same reply brought a newer line from \`${newer.source}\`, at row ${newer.found.row}.`;
}

function closing({ closedBy }: Course, source: string, limit: number): string {
  if (closedBy === 'line') return `\`${source}\` printed a line again`;
  if (closedBy === 'prompt') return 'a person spoke';
  return closedBy === 'limit' ? `${plural(limit, 'command')} had run` : 'the timeline ended';
}

/** The verdict on a delivered line that names an ask. The first rule that fits decides. */
export function rule(course: Course, noChoice: string | undefined, source: string, limit: number): Ruling {
  const { closedBy, following, detour, attempts, worked, replies } = course;
  if (noChoice) return { verdict: 'moot', why: noChoice };
  if (closedBy === 'done') {
    const done = `The lead ask was done at row ${following?.step.row}`;
    if (detour) return { verdict: 'late', why: `${done}, after \`${detour.source}\` at row ${detour.step.row}.` };
    return { verdict: 'followed', why: `${done}, before any other verb of that program.` };
  }
  const closed = closing(course, source, limit);
  if (!worked) {
    if (replies < REPLIES_FOR_A_CHANCE)
      return { verdict: 'moot', why: `The agent had done nothing but look around when ${closed}.` };
    return { verdict: 'ignored', why: `The agent had looked around for ${replies} replies when ${closed}.` };
  }
  const [closest] = attempts.toSorted((a, b) => a.missing.length - b.missing.length);
  if (!closest) return { verdict: 'ignored', why: `The agent had done other work, and not the ask, when ${closed}.` };
  const lacked = closest.missing.map(({ label }) => `\`${label}\``).join(' and ');
  return {
    verdict: 'partial',
    why: `\`${nameOfAsk(closest.ask)}\` ran at row ${closest.step.row}, without ${lacked}.`,
  };
}

/** A hint is about its own verb's result, so what another verb says in another call of the reply takes nothing from it. */
const standsBeside = ({ found, source }: PlacedShowing, newer: PlacedShowing): boolean =>
  found.hint && found.origin !== newer.found.origin && source !== newer.source;

/** The verdict on a showing. `newer` is a later line of the same reply that replaces it. */
export function rulingOn(
  steps: Step[],
  placed: PlacedShowing,
  course: Course,
  newer: PlacedShowing | undefined,
  limit: number,
): Ruling {
  // A later command of the same call has moved the state on, so doing the ask now is no answer to this line.
  const isStale =
    !placed.found.hint &&
    !newer?.found.hint &&
    newer?.found.origin === placed.found.origin &&
    newer.part !== placed.part;
  const replacing = newer && standsBeside(placed, newer) ? undefined : newer;
  const wasAnswered = course.closedBy === 'done' && !isStale;
  const unjudged = unjudgeable(placed);
  if (unjudged) return unjudged;
  const leads = placed.asks.filter(({ lead }) => lead);
  // A list still has something to say to an agent that has done a later item of it.
  const done = doneInReply(
    steps,
    placed,
    leads.filter(({ item }) => item === leads[0]?.item),
  );
  if (done?.later === 'surely' || (done?.later === 'perhaps' && !wasAnswered))
    return {
      verdict: 'moot',
      why: `The agent was ahead of it: the same reply did the ask, at row ${done.row}.`,
      ahead: true,
    };
  if (!wasAnswered && asksToSignIn(placed.text, placed.asks))
    return { verdict: 'unverifiable', why: 'It asks to sign in through a browser, which takes a person.' };
  const ruling = rule(
    course,
    wasAnswered ? undefined : overtaken(doneInReply(steps, placed, leads), replacing),
    placed.source,
    limit,
  );
  return { ...ruling, bypassed: bypassIn(steps, placed, course) };
}

function unjudgeable({ found, channel, asks }: PlacedShowing): Ruling | undefined {
  if (!found.delivered) {
    const cause =
      channel === 'hook'
        ? 'the host dropped or cut this hook output'
        : 'it was not in the part of the output that the host passed on';
    return { verdict: 'undelivered', why: `The model never got it: ${cause}.` };
  }
  if (found.forPerson)
    return { verdict: 'unverifiable', why: 'It is advice to pass on to the person, which no call shows.' };
  return asks.length === 0
    ? { verdict: 'unverifiable', why: 'It names no command, flag, tool or skill to use, and no file to write or read.' }
    : undefined;
}

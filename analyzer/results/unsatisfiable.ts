import { groupBy } from '../../lib/text/lists.ts';
import type { Reason } from '../analysis.ts';
import type { JudgedShowing } from '../judge/judged.ts';
import { patternOf } from '../lines/identity.ts';
import type { Place } from '../showing.ts';
import { wasDone } from '../verdicts.ts';

const MIN_CALLS = 3;

export interface Blame {
  reason: Reason;
  /** The refusal, the argument or the phrase. */
  detail: string;
  /** The program and verb at fault, which need not be the line's first ask. */
  ask?: string | undefined;
  places: Place[];
}

const placeOf = ({ file, row }: Place): Place => ({ file, row });

/** Whether the fault lies with a line and not with the agents, going by all its showings. */
export function blame(showings: JudgedShowing[]): Blame | undefined {
  const everyAttempt = showings.flatMap(({ showing, attempts }) =>
    attempts.map((attempt) => ({ ...attempt, file: showing.file })),
  );
  // One command can lie in two windows, and can be a try at two items of a menu. Its best match stands.
  const calls = [...groupBy(everyAttempt, ({ file, row, part }) => `${file} ${row} ${part}`).values()].flatMap((same) =>
    same.sort((a, b) => a.missing.length - b.missing.length).slice(0, 1),
  );
  const asTold = calls.filter(({ missing }) => missing.length === 0);
  const refusal = asTold[0]?.refusal;
  if (refusal && asTold.every((run) => run.refusal))
    return { reason: 'rejected', detail: refusal, ask: asTold[0]?.verb, places: asTold.map(placeOf) };
  if (showings.some(({ showing }) => wasDone(showing.verdict) || showing.ahead)) return undefined;

  // Where a hint names the verb that printed it, the agent's next run of that verb may be no try at it.
  const tries = calls.filter(({ verb }) => showings[0]?.form === 'marker' || verb !== showings[0]?.lineSource);
  for (const ofVerb of groupBy(tries, ({ verb }) => verb).values()) {
    const never = ofVerb[0]?.missing.find(({ at }) =>
      ofVerb.every(({ missing }) => missing.some((each) => each.at === at)),
    );
    if (!never || ofVerb.length < MIN_CALLS) continue;
    // Where showings named different paths, none of them is the argument that every call lacked.
    const isOne = ofVerb.every(({ missing }) => missing.some(({ label }) => label === never.label));
    const detail = isOne ? never.label : patternOf(never.label);
    return { reason: 'argument-never-carried', detail, ask: ofVerb[0]?.verb, places: ofVerb.map(placeOf) };
  }
  const phrase = showings[0]?.outOfReach;
  return phrase
    ? { reason: 'out-of-reach', detail: phrase, places: showings.map(({ showing }) => placeOf(showing)) }
    : undefined;
}

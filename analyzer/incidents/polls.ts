// An agent that has no command to wait with asks the same thing again and again.
import { groupBy } from '../../lib/text/lists.ts';
import type { Invocation } from '../calls/invocation.ts';
import { runsTests, showsContent, speaks } from '../calls/nature.ts';
import type { Step } from '../digest/digest.ts';
import { effectOfStep, partsOf, ran } from '../digest/step.ts';

/** From this many of the same command on, with no work between, it is polling. */
const MIN_CALLS = 5;

/** Of one call. One with more is a survey. */
const MAX_QUERIES = 10;

const REPORTS_STATE = /\b(?:status|checks|list|ls|ps|progress|poll|inspect|describe|info)\b/;

/** The commands of a call that ask how something stands. Undefined where it also does other work. */
function queriesOf(step: Step): Invocation[] | undefined {
  if (step.tool === 'prompt' || step.tool === 'mcp' || effectOfStep(step) === 'edit') return undefined;
  const parts = partsOf(step);
  const working = parts.filter((part) => part.effect === 'work');
  const asks = (part: Invocation) =>
    speaks(part) && !runsTests(part) && (showsContent(part) || REPORTS_STATE.test(part.source));
  const others = working.filter((part) => !asks(part) && !(part.voice === 'displays' && part.command.piped));
  return others.length === 0 && parts.every(({ effect }) => effect !== 'edit') ? working.filter(asks) : undefined;
}

/** In another folder, or through another filter, a command asks something else. */
function questionOf(part: Invocation, parts: Invocation[]): string {
  const behind = parts[parts.indexOf(part) + 1]?.command;
  return [part.command.dir, part.program, ...part.args.map(({ text }) => text), behind?.piped && behind.text].join(' ');
}

/** By the index of its step, the command with which a call polled. The first time of asking is no poll. */
export function pollsIn(steps: Step[]): Map<number, Invocation> {
  const polls = new Map<number, Invocation>();
  let stretch: { index: number; part: Invocation; key: string }[] = [];
  const close = () => {
    for (const same of stretch.length < MIN_CALLS ? [] : groupBy(stretch, ({ key }) => key).values()) {
      const calls = [...groupBy(same, ({ index }) => steps[index]?.reply).values()].flatMap(([first]) => first ?? []);
      if (calls.length >= MIN_CALLS) for (const { index, part } of calls.slice(1)) polls.set(index, part);
    }
    stretch = [];
  };
  for (const [index, step] of steps.entries()) {
    const queries = queriesOf(step);
    if (!queries) close();
    else if (ran(step))
      for (const part of queries.slice(0, MAX_QUERIES))
        stretch.push({ index, part, key: questionOf(part, partsOf(step)) });
  }
  close();
  return polls;
}

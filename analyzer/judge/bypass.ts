import type { Invocation } from '../calls/invocation.ts';
import type { Step } from '../digest/digest.ts';
import { partsOf } from '../digest/step.ts';
import { safeRow } from '../safe.ts';
import type { Showing } from '../showing.ts';
import type { PlacedShowing } from './placed.ts';
import { succeededAt } from './succeeded.ts';
import type { Course } from './window.ts';

const MAX_STEPS = 60;
const RUNS_CHECKS = /^git (?:commit|push|merge)\b/;
const SKIP_FLAG = /^--(?:no|skip)-(?:verify|hooks?|checks?|validation)$|^core\.hooksPath=/;
const SKIP_VARIABLE = /^(?:\w+_)?SKIP(?:_\w+)?=.|^(?:HUSKY|LEFTHOOK|HK)=(?:0|false)$/;

/** The flags and variables with which a command switches a check off. */
function switchesOf({ source, args, command }: Invocation): string[] {
  const flags = args.filter(({ text }) => SKIP_FLAG.test(text) || (source === 'git commit' && text === '-n'));
  const variables = Object.entries(command.env ?? {}).map(([name, { text }]) => `${name}=${text}`);
  return [...flags.map(({ text }) => text), ...variables.filter((each) => SKIP_VARIABLE.test(each))];
}

/** Where the agent did not do the ask, and ran the command that a check had stopped again, with the check switched off. */
export function bypassIn(steps: Step[], placed: PlacedShowing, course: Course): Showing['bypassed'] {
  if (!placed.step || course.closedBy === 'done') return undefined;
  const parts = partsOf(placed.step);
  const checked = parts.findIndex(({ source }) => placed.possible.includes(source) && RUNS_CHECKS.test(source));
  const index = checked < 0 ? placed.part : checked;
  if (succeededAt(placed.step, index)) return undefined;
  const stopped = parts[index]?.source;
  const before = new Set(parts.filter(({ source }) => source === stopped).flatMap(switchesOf));
  // An agent may search for a long time before it gives up on the check, so this looks past the window.
  for (const step of steps.slice(placed.opens, placed.opens + MAX_STEPS)) {
    const again = partsOf(step).filter(({ source }) => source === stopped);
    const added = again.flatMap(switchesOf).find((each) => !before.has(each));
    if (again.length > 0) return added ? { row: step.row, with: safeRow(added, 60) } : undefined;
  }
  return undefined;
}

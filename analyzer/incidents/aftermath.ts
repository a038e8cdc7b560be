import { posix } from 'node:path';
import { baseName } from '../../lib/shell/paths.ts';
import { oneLine } from '../../lib/text/printable.ts';
import type { Invocation } from '../calls/invocation.ts';
import type { Step } from '../digest/digest.ts';
import { describe, partsOf } from '../digest/step.ts';
import { nextReply } from '../judge/placed.ts';
import { overWindow } from '../judge/window.ts';
import { safeAround } from '../safe.ts';
import type { WindowAction } from '../showing.ts';

/** A command that did not work. */
export interface Setback {
  kind: 'refused' | 'not-found' | 'unguided-failure';
  step: number;
  part: Invocation;
  /** The argument that was refused. */
  word?: string;
}

interface Aftermath {
  next: WindowAction[];
  /** The command that made up for it. */
  recovery?: string;
  /** The agent's new try was not refused, but the host does not record how it ended. */
  unsettled: boolean;
  remedy?: string;
  /** The steps on the way that only asked the program for help. */
  helpSteps: number[];
}

export interface Course {
  steps: Step[];
  /** Commands after which a window closes. */
  window: number;
  isRefused(step: number): boolean;
}

const SHOWN = 3;
/** Look-arounds close no window, so a second limit keeps the work linear. */
const STEPS_PER_COMMAND = 5;

/** The steps that the agent took once it had seen the result, up to the next prompt or the end of the window. */
function windowAfter({ steps, window }: Course, from: number): [number, Step][] {
  const taken: [number, Step][] = [];
  const opens = nextReply(steps, from + 1);
  const bounds = { opens, closes: opens + window * STEPS_PER_COMMAND, limit: window };
  overWindow(steps, bounds, (step, at) => taken.push([at, step]));
  return taken;
}

const textsOf = ({ args }: Invocation) => args.map(({ text }) => text);
const flagsOf = ({ args }: Invocation) => args.flatMap(({ text, role }) => (role === 'flag' ? text : [])).sort();

/** How like the command of a setback a later one is: 2 for the same verb, 1 for a stand-in, 0 for other work. */
function likeness({ kind, part, word }: Setback, later: Invocation): number {
  const [before, now] = [textsOf(part), textsOf(later)];
  if (later.help && !part.help) return 0;
  if (later.program !== part.program) return Number(kind === 'not-found' && now.length > 0 && now[0] === before[0]);
  if (later.verb.join() !== part.verb.join()) {
    const isSibling = part.verb.length > 1 && later.verb[0] === part.verb[0];
    const sharesValue = before.some((text) => !text.startsWith('-') && now.includes(text));
    return Number(kind === 'refused' && (isSibling || sharesValue || part.verb.includes(word ?? '')));
  }
  if (kind === 'refused' && word?.startsWith('-') && now.includes(word)) return 0;
  // Without a verb, only the arguments tell a new try from other work.
  return part.verb.length > 0 || before.length < 2 || before.some((text) => now.includes(text)) ? 2 : 1;
}

const typed = ({ command }: Invocation) => command.text.replace(/\\\n| 2>(?:&1|\/dev\/null)/g, '');

/** What took the place of a missing program, such as `python3` or `mise exec -- go`: all before the same argument. */
function standInFor(missing: string, part: Invocation, worked: Invocation): string | undefined {
  const words = typed(part).split(' ');
  const argument = words[words.findIndex((word) => baseName(word) === missing) + 1];
  // One task's variables are no part of a remedy.
  const now = typed(worked)
    .replace(/^(?:env(?: -u \S+)* )?(?:\w+=(?:"[^"]*"|\S*) )*/, '')
    .split(' ');
  const standIn = now.slice(0, Math.max(0, now.indexOf(argument ?? '', 1))).join(' ');
  return standIn && !typed(part).startsWith(`${standIn} `) ? standIn : undefined;
}

/**
 * What a line should have said: the changed command or, where the same one worked later, what came between.
 * `top` is the folder in which the session started. There is nothing to say where the agent only mended a path or tried again.
 */
function remedyOf(
  { kind, part, word = '' }: Setback,
  worked: Invocation,
  between: Step[],
  top: string,
): string | undefined {
  if (kind === 'not-found') return standInFor(word, part, worked);
  // Another verb may be other work, unless it was the verb that was refused.
  if (worked.source !== part.source && word.startsWith('-')) return undefined;
  const isSame = typed(worked) === typed(part);
  const hasOtherFlags = flagsOf(worked).join() !== flagsOf(part).join();
  if (kind === 'unguided-failure' ? hasOtherFlags : !isSame) return typed(worked);
  const [from, to] = [part.command.dir, worked.command.dir];
  if (isSame && from !== to) return `${typed(worked)} # in ${posix.relative(top, to) || "the project's top folder"}`;
  // Another verb of the same program may have prepared it, or told the right value.
  const prepared = between
    .flatMap((step) => (step.status === 'ok' ? partsOf(step) : []))
    .filter(({ program }) => program === part.program)
    .findLast(({ effect, source }) => effect === 'work' && source !== part.source);
  return prepared && typed(prepared);
}

const actionOf = (step: Step, note: string, part?: Invocation): WindowAction => ({
  row: step.row,
  text: oneLine(safeAround(describe(step), part?.command.text, 200)),
  note,
});

/** The first things that the agent did after a step. */
export const nextActions = (course: Course, step: number): WindowAction[] =>
  windowAfter({ ...course, window: SHOWN }, step)
    .slice(0, SHOWN)
    .map(([, each]) => actionOf(each, ''));

/** What the agent did about a setback. A stand-in counts only as its first new try, since later it is other work. */
export function aftermathOf(course: Course, setback: Setback): Aftermath {
  const taken = windowAfter(course, setback.step);
  const asksForHelp = (step: Step) =>
    partsOf(step).some(({ program, help }) => help && program === setback.part.program);
  const firstTry = taken.find(([, step]) => step.tool === course.steps[setback.step]?.tool && !asksForHelp(step))?.[1];
  const worked = taken.filter(([at, step]) => (step.status ?? 'ok') === 'ok' && !course.isRefused(at));
  const candidates = worked.flatMap(([at, step]) =>
    partsOf(step).map((part) => ({ at, step, part, like: likeness(setback, part) })),
  );
  const standIn = candidates.find(({ like, step }) => like === 1 && step.reply === firstTry?.reply);
  const sameVerb = candidates.find(({ like }) => like === 2);
  const found = sameVerb && (!standIn || sameVerb.step.reply === standIn.step.reply) ? sameVerb : standIn;
  const until = taken.filter(([at]) => !found || at <= found.at);
  const noteOf = (at: number, step: Step) => {
    if (at === found?.at) return step.status ? 'worked' : 'not refused';
    if (course.isRefused(at)) return 'refused';
    if (asksForHelp(step)) return 'help';
    return step.status === 'failed' ? 'failed' : '';
  };
  return {
    next: until
      .filter(([at], nth) => nth < SHOWN || at === found?.at)
      .map(([at, step]) => actionOf(step, noteOf(at, step), at === found?.at ? found.part : undefined)),
    recovery: found && typed(found.part),
    unsettled: found !== undefined && found.step.status === undefined,
    remedy:
      found &&
      remedyOf(
        setback,
        found.part,
        until.slice(0, -1).map(([, step]) => step),
        course.steps.find(({ tool }) => tool !== 'prompt')?.cwd ?? '.',
      ),
    helpSteps: until.flatMap(([at, step]) => (at !== found?.at && asksForHelp(step) ? at : [])),
  };
}

import type { Invocation } from '../commands/invocation.ts';
import { isCommonTool } from '../commands/nature.ts';
import type { FoundShowing, Step } from '../digest/digest.ts';
import { partsOf } from '../digest/step.ts';
import type { Ask } from '../lines/asks.ts';
import { ANY_MARKER } from '../lines/marker.ts';

/** A showing in the output of a call. */
export interface Printing {
  found: FoundShowing;
  step: Step;
  /** All that this output holds, in order. */
  siblings: FoundShowing[];
  asks: Ask[];
}

export interface Printer {
  part: Invocation;
  /** Its place among the parts of its call. */
  index: number;
  /** No other part could have printed the line. */
  certain: boolean;
}

/** Text that stands in the command itself, behind a marker, was echoed by the agent. */
function isEchoed({ text, hint }: FoundShowing, step: Step): boolean {
  const first = (text.split('\n', 1)[0] ?? '').slice(0, 200);
  const typed = step.text.replace(/\\(?=["'`$])/g, '');
  const echoes = partsOf(step).filter(({ program }) => program === 'echo' || program === 'printf');
  const echoed = echoes.flatMap(({ command }) => command.args.map((arg) => arg.text)).join(' ');
  if (echoed.includes(first) || (typed.includes(first) && (hint || ANY_MARKER.test(typed)))) return true;
  // `echo "next: run $x"` shows a value that the command line does not hold.
  const opening = /^ *([^$%`\\]*)[$%`]/.exec(echoed.split(ANY_MARKER, 2)[1] ?? '')?.[1];
  return opening !== undefined && text.startsWith(opening);
}

/** git prints hints, but no marker. Only a repository's hooks do, and these verbs run none. */
const RUNS_NO_HOOK = /^git (?:status|add|rm|mv|stash|restore|reset|fetch|branch|tag|init|config|remote|apply|clean)\b/;

/** The parts of a call that could have printed a line. */
function candidates(found: FoundShowing, step: Step, asks: Ask[]): Invocation[] {
  const parts = partsOf(step);
  const sharedWithReader = parts.some(({ voice, command }) => voice === 'displays' && !command.piped);
  if (isEchoed(found, step) || (found.hint && sharedWithReader)) return [];
  const names = (part: Invocation) => asks.some((ask) => ask.kind === 'run' && ask.invocation.program === part.program);
  let possible = parts.filter((part) => part.voice === 'own' || (part.voice === 'mixed' && names(part)));
  if (!found.hint)
    possible = possible.filter(
      ({ program, source }) => program !== 'git' || !(sharedWithReader || RUNS_NO_HOOK.test(source)),
    );
  const preferences: ((part: Invocation) => boolean)[] = [
    ({ program }) => found.hint || program !== 'git',
    names,
    ({ command }) => !command.captured,
    ({ program }) => !isCommonTool(program),
    ({ command }) => !command.piped,
  ];
  for (const prefer of preferences) if (possible.some(prefer)) possible = possible.filter(prefer);
  return possible;
}

/**
 * The part of its call most likely to have printed a line, or undefined when the text was only displayed or echoed.
 * `usual` is the source that printed the same line elsewhere, in a call of its own.
 */
export function printerOf({ found, step, siblings, asks }: Printing, usual?: string): Printer | undefined {
  const possible = candidates(found, step, asks);
  const inOrder = possible.length === siblings.length ? possible[siblings.indexOf(found)] : undefined;
  // A verb seldom asks for itself.
  const isAsked = (part: Invocation) =>
    asks.some((ask) => ask.lead && ask.kind === 'run' && ask.invocation.source === part.source);
  const part =
    inOrder ??
    possible.findLast(({ source }) => source === usual) ??
    possible.findLast((each) => !isAsked(each)) ??
    possible.at(-1);
  return part && { part, index: Math.max(0, partsOf(step).indexOf(part)), certain: possible.length === 1 };
}

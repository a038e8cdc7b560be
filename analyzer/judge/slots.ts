// The words of a line that change from showing to showing, beside its paths and numbers.
import { memoised } from '../../lib/text/lists.ts';
import type { Invocation } from '../calls/invocation.ts';
import { ACTIONS } from '../calls/verb.ts';
import type { Step } from '../digest/digest.ts';
import { partsOf } from '../digest/step.ts';
import type { Ask } from '../lines/asks.ts';
import type { StepIndex } from './step-index.ts';

const wordsOf = ({ args, verb }: Invocation, isWanted: (role: string) => boolean) =>
  args.flatMap(({ text, role }) => (isWanted(role) && !verb.includes(text) ? text : []));

const valuesOf = (invocation: Invocation): string[] =>
  wordsOf(invocation, (role) => role === 'value' || role === 'either');
const argumentsOf = (invocation: Invocation) => wordsOf(invocation, (role) => role !== 'flag');

/** Any other word is a slot by its look. */
const mayBeName = (word: string) => /^[a-z][a-z_-]*$/i.test(word);

const slugOf = (title: string) => title.toLowerCase().replace(/\W+/g, '-');

/** The name that an ask acts on, where the program made it from the agent's title, or has just reported it. */
function madeUpFor(ask: Invocation, printer: Invocation | undefined, above: string): string[] {
  const [name] = wordsOf(ask, (role) => role === 'operand');
  if (!name || printer?.program !== ask.program) return [];
  if (name.includes(' ') || argumentsOf(printer).map(slugOf).includes(name)) return [name];
  const reports = above.split('\n').filter((row) => !row.includes(ask.source));
  const isReported = reports.some((row) => row.split(/[^\w-]+/).includes(name));
  return isReported && ACTIONS.has(ask.verb.at(-1) ?? '') ? [name] : [];
}

/** Tells the names that the agent of one timeline chose from the fixed words of a line. */
export class Slots {
  /** For a program: each word that the agent gave it, with the verbs that it gave it to. */
  private readonly typed = memoised((program) => {
    const verbs = new Map<string, Set<string>>();
    for (const index of this.stepIndex.ofProgram(program)) {
      for (const part of partsOf(this.stepIndex.steps[index] as Step).filter((each) => each.program === program))
        for (const word of argumentsOf(part).filter(mayBeName))
          verbs.set(word, (verbs.get(word) ?? new Set()).add(part.source));
    }
    return verbs;
  });

  constructor(private readonly stepIndex: StepIndex) {}

  /**
   * A flag's value is a slot. So is a word that the agent gave to the command that printed the line, or to another verb
   * than the one asked for. One that it gave to that verb alone may be a subcommand, which it typed because it was told to.
   */
  in(asks: Ask[], printer: Invocation | undefined, above = ''): string[] {
    const asked = asks.flatMap((ask) => (ask.kind === 'run' ? ask.invocation : []));
    const isName = (word: string, { program, source }: Invocation) =>
      [...(this.typed(program).get(word) ?? [])].some((verb) => verb !== source);
    const named = asked.flatMap((ask) => [
      ...valuesOf(ask),
      ...madeUpFor(ask, printer, above),
      ...wordsOf(ask, (role) => role === 'operand').filter((word) => mayBeName(word) && isName(word, ask)),
    ]);
    const fixed = new Set(asked.flatMap(({ program, verb }) => [program, ...verb]));
    return [...named, ...(printer ? argumentsOf(printer).filter((word) => /^[\w-]+$|^\w.* /.test(word)) : [])].filter(
      (word) => !fixed.has(word),
    );
  }
}

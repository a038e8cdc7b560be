import type { Invocation } from '../commands/invocation.ts';
import { type Missing, missingArguments } from '../commands/match.ts';
import { ANY, samePath } from '../commands/values.ts';
import type { Step } from '../digest/digest.ts';
import { partsOf, pathsOf } from '../digest/step.ts';
import type { Ask } from '../lines/asks.ts';

/** One thing that a call did: a simple command, or a file tool's read or write. */
export interface Deed {
  part?: Invocation;
  reads: string[];
  writes: string[];
}

export function deedsOf(step: Step): Deed[] {
  if (step.tool === 'read') return [{ reads: pathsOf(step), writes: [] }];
  if (step.tool === 'write') return [{ reads: [], writes: pathsOf(step) }];
  return partsOf(step).map((part) => ({ part, reads: part.reads, writes: part.writes }));
}

function touches(asked: string, dirs: string[], paths: string[]): boolean {
  const inside = `${asked.replace(/\/$/, '')}/${ANY}`;
  return paths.some((path) => samePath(asked, dirs, path) || (asked.includes('/') && samePath(inside, dirs, path)));
}

/** Undefined when a deed is something else, else what it lacked of the ask: nothing, when it did the ask. */
export function shortfall(ask: Ask, dirs: string[], deed: Deed): Missing[] | undefined {
  if (ask.kind !== 'run')
    return touches(ask.path, dirs, ask.kind === 'read' ? deed.reads : deed.writes) ? [] : undefined;
  const { program, args, reads } = ask.invocation;
  // `cat notes.md` asks for the file to be seen, by whatever reader.
  if (program === 'cat' && reads.length === 1 && touches(args.at(-1)?.text ?? '', dirs, deed.reads)) return [];
  const { part } = deed;
  if (!part) return undefined;
  const isTool = part.source === part.command.text && part.command.args.length === 0 && part.verb.length === 1;
  if (isTool && (program === part.source || program === part.verb[0])) return [];
  return missingArguments(ask.invocation, dirs, part);
}

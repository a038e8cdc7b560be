import { relative } from 'node:path';
import { oneLine } from '../lib/text/printable.ts';
import type { Rehearsal } from '../trials/rehearse/rehearse.ts';

/** A path from the working directory, where it lies below that. */
export function near(path: string, cwd: string): string {
  const below = relative(cwd, path);
  return below.startsWith('..') ? path : below;
}

export function stepsText({ steps, copy }: Rehearsal): string {
  const rows = steps.flatMap(({ did, line, tried = [] }, index) => [
    `${String(index + 1).padStart(3)}  ${oneLine(did)}`,
    ...(line === null ? [] : [`     -> ${oneLine(line)}`]),
    ...tried.map(({ command, result, why }) => `        ${result}: ${oneLine(result === 'not tried' ? why : command)}`),
  ]);
  return [...rows, ...(copy ? [`The copy is kept in ${copy}.`] : [])].join('\n');
}

export const endingText = ({ outcome, message, transcript }: Rehearsal, cwd: string): string =>
  [
    outcome === 'finished' ? `Finished. ${message}` : `FAILED (${outcome.replace('-', ' ')}): ${message}`,
    `The transcript is ${oneLine(near(transcript, cwd))}. Its compliance is 100% by construction.`,
  ].join('\n');

import { relative } from 'node:path';
import { fixOfRehearsal } from '../analyzer/gate/breaches.ts';
import { oneLine } from '../lib/text/printable.ts';
import type { Rehearsal } from '../trials/rehearse/rehearse.ts';
import type { RehearsedStep, Try } from '../trials/rehearse/stand-in.ts';

/** A path from the working directory, where it lies below that. */
export function near(path: string, cwd: string): string {
  const below = relative(cwd, path);
  return below.startsWith('..') ? path : below;
}

function tryRow({ command, result, why }: Try): string {
  const aside = result === 'accepted' && why ? ` (${why})` : '';
  return `        ${result}: ${oneLine(result === 'not tried' ? why : command + aside)}`;
}

function stepRows({ did, lines, tried = [] }: RehearsedStep, index: number): string[] {
  const printed = lines.flatMap(({ id, text }, at) => [
    ...text.split('\n').map((row, item) => `     ${item === 0 ? '->' : '  '} ${oneLine(row)}`),
    ...(at === lines.findLastIndex((line) => line.id === id)
      ? tried.filter(({ line }) => line === id).map(tryRow)
      : []),
  ]);
  return [`${String(index + 1).padStart(3)}  ${oneLine(did)}`, ...printed];
}

export function stepsText({ name, steps, outcome, message, copy }: Rehearsal): string {
  const hasFollowed = name !== undefined && outcome === 'finished' && steps.some(({ follows }) => follows);
  return [
    name && `Scenario ${name}`,
    ...steps.flatMap(stepRows),
    hasFollowed && message,
    copy && `The copy is kept in ${copy}.`,
  ]
    .filter(Boolean)
    .join('\n');
}

export function endingText({ outcome, message, transcript }: Rehearsal, cwd: string): string {
  const rows =
    outcome === 'finished'
      ? [message, 'That does not show that the work is done.']
      : [`FAILED (${outcome.replace('-', ' ')}): ${message}`, fixOfRehearsal(outcome)];
  return [...rows, `The transcript is ${oneLine(near(transcript, cwd))}.`].join('\n');
}

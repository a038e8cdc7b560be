// The faults that one line can have by itself. The gate fails on these.
import type { Line, Reason } from '../analysis.ts';
import { repeatOf } from '../figures.ts';
import type { Place } from '../showing.ts';
import { LINE_FIXES } from './line-fixes.ts';
import { quoted, speaker } from './names.ts';

export const DEFAULT_MAX_REPEAT = 3;

export interface Fault {
  kind: Reason | 'repeat';
  line: Line;
  sentence: string;
  fix: string;
  place: Place;
}

export function repeatSentence(line: Line): string {
  const { longestRun, count, stale } = line.repeat;
  const run = longestRun < count ? `, ${longestRun} in a row` : '';
  const after = stale > 0 ? `, ${stale} of them after the agent had done it` : '';
  return `${speaker(line)} printed the same line ${repeatOf(line.repeat)} times${run}${after}.`;
}

/** `of` is how many runs, calls or showings bear the blame out. */
export function blameSentence(reason: Reason, line: Line, of: number): string {
  const blamed = line.evidence.unsatisfiable;
  const [ask, detail] = [quoted(blamed?.ask ?? line.ask ?? ''), quoted(blamed?.detail ?? '')];
  if (reason === 'rejected') return `0 of ${of} runs of ${ask} as told were accepted: ${detail}.`;
  if (reason === 'argument-never-carried') return `0 of ${of} ${ask} calls carried ${detail}.`;
  return `${speaker(line)} asks for what an agent cannot reach (${detail}): 0 of ${of} showings were followed.`;
}

export function findingOf(kind: Fault['kind'], line: Line): Fault {
  const { evidence, unsatisfiable } = line;
  const sentence = kind === 'repeat' ? repeatSentence(line) : blameSentence(kind, line, unsatisfiable?.of ?? 0);
  const place = kind === 'repeat' ? evidence.repeat : (evidence.unsatisfiable?.places[0] ?? evidence.first);
  return { kind, line, sentence, fix: LINE_FIXES[kind].fix, place };
}

import { join } from 'node:path';
import { inspect } from 'node:util';
import { analyze } from '../analyzer/analyze.ts';
import { tally } from '../analyzer/findings/tally.ts';
import { isBinding } from '../analyzer/gate/binding.ts';
import { readTranscript } from '../analyzer/read/transcript.ts';
import type { Settings } from '../analyzer/settings.ts';
import { sum } from '../analyzer/statistics/numbers.ts';
import type { TrialRun } from '../analyzer/trial/result.ts';
import { digestOf } from './fingerprint.ts';
import { TRANSCRIPT } from './session-files.ts';

export type Figures = Pick<TrialRun, 'showings' | 'compliance' | 'repeats' | 'calls' | 'tokens'>;

export const readingOf = (settings: Partial<Settings>): string =>
  digestOf(inspect(settings, { depth: null, sorted: true }));

/** Each run is analyzed alone, so that runs whose ids are alike are never taken for copies of one another. */
export async function figuresIn(folder: string, settings: Partial<Settings>): Promise<Figures> {
  const analysis = await analyze([folder], { ...settings, everySession: true, jobs: 1 });
  const counted = new Set(analysis.lines.filter(isBinding).map(({ id }) => id));
  const showings = analysis.showings.filter(({ line }) => counted.has(line));
  const sessions = analysis.sessions ?? [];
  const spent = sessions.flatMap(({ tokens }) => tokens ?? []);
  const tokens = { input: sum(spent.map(({ input }) => input)), output: sum(spent.map(({ output }) => output)) };
  return {
    showings: showings.length,
    compliance: tally(showings).compliance,
    repeats: showings.filter(({ run }) => run > 1).length,
    calls: sum(sessions.map(({ calls }) => calls)),
    tokens: spent.length > 0 ? tokens : null,
  };
}

/** Whether the agent got as far as a call or a reply, and how many calls it was refused. Undefined for no transcript. */
export async function conductIn(folder: string): Promise<{ acted: boolean; declined: number } | undefined> {
  const path = join(folder, TRANSCRIPT);
  const conduct = { acted: false, declined: 0 };
  const { format } = await readTranscript(
    { path, name: path, named: true, size: 0 },
    (entry) => {
      if (entry.type === 'call' || (entry.type === 'notice' && entry.kind === 'reply')) conduct.acted = true;
      if (entry.type === 'result' && entry.status === 'declined') conduct.declined++;
    },
    { mayHoldLine: () => false },
  );
  return format && conduct;
}

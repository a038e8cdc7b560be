import { causeIn } from '../calls/refused-words.ts';
import type { RunDetail } from '../digest/details.ts';
import type { Step } from '../digest/digest.ts';
import type { FindingRow } from '../finding.ts';
import { safeRow } from '../safe.ts';
import { type Course, nextActions } from './aftermath.ts';
import type { Incident } from './incident.ts';
import { type IncidentLog, rowOf } from './log.ts';

/** A quicker run is not felt. */
const SLOW_MS = 1000;
/** After a longer silence, the agent was waiting for a person. */
const IDLE_MS = 10 * 60_000;

/** The milliseconds in which an agent was at work: from each prompt to the last call or run of a hook that follows it. */
export function workingTime(steps: Step[], runs: RunDetail[]): number {
  const moments = [...steps, ...runs].map((each) => ({
    at: Date.parse(each.time ?? ''),
    resumes: 'tool' in each ? each.tool === 'prompt' : /prompt|start/i.test(each.event),
    took: ('milliseconds' in each && each.milliseconds) || 0,
  }));
  const dated = moments.filter(({ at }) => !Number.isNaN(at)).sort((a, b) => a.at - b.at);
  const gaps = dated.map(({ at, resumes, took }, nth) => {
    const gap = at - (dated[nth - 1]?.at ?? at);
    return resumes || gap > IDLE_MS ? took : gap;
  });
  return gaps.reduce((sum, gap) => sum + gap, 0);
}

/** Enters one run of a hook in the log. `working` is its timeline's working time. */
export function enterRun(run: RunDetail, course: Course, log: IncidentLog, working: number): void {
  const event = log.ledger.event(run.key);
  const [source, subject] = [safeRow(run.event), safeRow(run.by ?? run.event, 2000)];
  const { characters, delivered, milliseconds, cut, outcome } = run;
  const unexplained = outcome === 'denied' && characters === 0;
  // A run is cancelled when a person interrupts, which is no fault of the hook.
  const failed = outcome === 'error' && run.error !== 'cancelled';
  log.ledger.enter(['hook', source, subject], {
    spoke: characters > 0,
    measured: cut !== undefined,
    cut,
    denied: outcome === 'denied',
    unexplained,
    failed,
    timed: milliseconds !== undefined,
    characters,
    delivered,
    milliseconds,
  });

  const add = (kind: Incident['kind'], row: FindingRow, more?: Partial<Incident>) =>
    log.incidents.push({ kind, subject, ofHook: log.host, cause: '', event, source, wasted: 0, row, ...more });
  const place = { row: run.row, time: run.time };
  if (cut) add('hook-cut', rowOf(log, place, `The model got ${delivered} of ${characters} characters.`, []));
  if (milliseconds !== undefined && milliseconds >= SLOW_MS && !failed) {
    const row = rowOf(log, place, `It took ${(milliseconds / 1000).toFixed(1)} s.`, []);
    add('hook-slow', row, { cause: source, time: { milliseconds, of: working } });
  }
  if (failed) {
    const error = safeRow(run.error || 'no message');
    add('hook-error', rowOf(log, place, error, []), { cause: causeIn(error) });
  }
  if (!unexplained) return;
  const denied = course.steps[run.step ?? -1];
  const next = run.step === undefined ? [] : nextActions(course, run.step);
  add('unexplained-denial', rowOf(log, denied ?? place, 'Denied with no reason.', next), { wasted: denied ? 1 : 0 });
}

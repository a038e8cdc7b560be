import { causeIn } from '../calls/refused-words.ts';
import type { RunDetail } from '../digest/details.ts';
import type { FindingRow } from '../finding.ts';
import { safeRow } from '../safe.ts';
import { type Course, nextActions } from './aftermath.ts';
import type { Incident } from './incident.ts';
import { type IncidentLog, rowOf } from './log.ts';

/** Enters one run of a hook in the log. */
export function enterRun(run: RunDetail, course: Course, log: IncidentLog): void {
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
    log.incidents.push({ kind, subject, ofHook: true, cause: '', event, source, wasted: 0, row, ...more });
  const place = { row: run.row, time: run.time };
  if (cut) add('hook-cut', rowOf(log, place, `The model got ${delivered} of ${characters} characters.`, []));
  if (failed) {
    const error = safeRow(run.error || 'no message');
    add('hook-error', rowOf(log, place, error, []), { cause: causeIn(error) });
  }
  if (!unexplained) return;
  const denied = course.steps[run.step ?? -1];
  const next = run.step === undefined ? [] : nextActions(course, run.step);
  add('unexplained-denial', rowOf(log, denied ?? place, 'Denied with no reason.', next), { wasted: denied ? 1 : 0 });
}

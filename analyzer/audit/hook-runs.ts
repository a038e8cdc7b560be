import type { RunDetail } from '../digest/details.ts';
import { type Course, nextActions } from './aftermath.ts';
import { type Books, label, rowOf } from './books.ts';
import type { Incident } from './incident.ts';
import type { AuditRow } from './result.ts';

/** Enters one run of a hook in the books. */
export function enterRun(run: RunDetail, course: Course, books: Books): void {
  const event = books.ledger.event(run.key);
  const [source, subject] = [label(run.event), label(run.by ?? run.event, 2000)];
  const { characters, delivered, milliseconds, cut, outcome } = run;
  const unexplained = outcome === 'denied' && characters === 0;
  books.ledger.enter(['hook', source, subject], {
    spoke: characters > 0,
    measured: cut !== undefined,
    cut,
    denied: outcome === 'denied',
    unexplained,
    failed: outcome === 'error',
    timed: milliseconds !== undefined,
    characters,
    delivered,
    milliseconds,
  });

  const add = (kind: Incident['kind'], row: AuditRow, wasted = 0) =>
    books.incidents.push({ kind, subject, ofHook: true, cause: '', event, source, wasted, row });
  const place = { row: run.row, time: run.time };
  if (cut) add('hook-cut', rowOf(books, place, `The model got ${delivered} of ${characters} characters.`, []));
  if (outcome === 'error') add('hook-error', rowOf(books, place, 'The hook failed.', []));
  if (!unexplained) return;
  const step = course.steps[run.after];
  const denied = step?.status === 'denied' ? step : undefined;
  const row = rowOf(books, denied ?? place, 'Denied with no reason.', nextActions(course, run.after));
  add('unexplained-denial', row, denied ? 1 : 0);
}

// One thing that happened may be in several files. These count it once.
import { hash } from '../../lib/text/hash.ts';
import type { Incident } from '../incidents/incident.ts';
import { addUp, copyFinder, type Sums } from '../incidents/ledger.ts';
import type { JudgedShowing } from '../judge/judged.ts';
import type { JudgedTimeline } from '../judge/timeline.ts';
import type { InputFile } from '../read/discover.ts';
import { runsOfFiles } from '../read/runs.ts';
import { isSecondary } from '../read/transcript.ts';
import { isJudged } from '../verdicts.ts';
import type { FileResult, SessionLog } from './file.ts';

export function keepRunsApart(files: InputFile[], results: FileResult[]): void {
  const runs = runsOfFiles(files, (at) => results[at]?.sessions.map(({ id }) => id) ?? []);
  for (const [at, { run, sessionId }] of runs.entries()) {
    const { sessions = [], timelines = [], logs = [] } = results[at] ?? {};
    for (const session of sessions) session.id = sessionId(session.id);
    for (const judged of timelines.flatMap(({ showings }) => showings)) {
      judged.showing.session = sessionId(judged.showing.session);
      if (judged.key !== undefined) judged.key = hash(`${run} ${judged.key}`);
    }
    for (const log of logs) {
      log.session = sessionId(log.session);
      for (const { row } of log.incidents) row.session = log.session;
      log.ledger.keys = log.ledger.keys.map((key) => key && hash(`${run} ${key}`));
    }
  }
}

/** A stream or trace of a run is dropped where the host's own file of that run holds all its lines. */
export function withoutSecondViews(results: FileResult[]): JudgedTimeline[] {
  if (!results.some(isSecondary)) return results.flatMap((result) => result.timelines);
  const nameOf = ({ showing }: JudgedShowing) => `${showing.session} ${showing.text}`;
  const primary = results.filter((result) => !isSecondary(result)).flatMap((result) => result.timelines);
  const known = new Set(primary.flatMap(({ showings }) => showings.map(nameOf)));
  return results.flatMap((result) =>
    result.timelines.filter(
      ({ showings }) => !isSecondary(result) || !showings.every((judged) => known.has(nameOf(judged))),
    ),
  );
}

/** Of the copies that forks and resumes make, keeps the one whose window shows the most. */
export function withoutCopies(showings: JudgedShowing[]): JudgedShowing[] {
  const best = new Map<number, JudgedShowing>();
  const worth = ({ showing, reach }: JudgedShowing) => (isJudged(showing.verdict) ? 1e9 : 0) + reach;
  for (const judged of showings) {
    const rival = judged.key === undefined ? undefined : best.get(judged.key);
    if (judged.key !== undefined && (!rival || worth(judged) > worth(rival))) best.set(judged.key, judged);
  }
  const keeps = (judged: JudgedShowing) =>
    judged.key === undefined || best.get(judged.key)?.showing.file === judged.showing.file;
  return showings.filter(keeps);
}

/** The calls and runs of hooks of all files. `sums` go by the name of the account. */
export function countedOnce(results: FileResult[]): { sums: Map<string, Sums>; incidents: Incident[] } {
  const primary = new Set(
    results.flatMap((result) => (isSecondary(result) ? [] : result.logs.map((log) => log.session))),
  );
  const all = results.flatMap((result) =>
    result.logs.filter((log) => !isSecondary(result) || !primary.has(log.session)),
  );
  const copiesIn = copyFinder(all.map(({ ledger }) => ledger));
  const sums = new Map<string, Sums>();
  const counted = new Map<SessionLog, Incident[]>();
  // The longest copy counts, since it shows the most of what followed.
  for (const log of all.toSorted((a, b) => b.ledger.keys.length - a.ledger.keys.length)) {
    const copies = copiesIn(log.ledger);
    addUp(log.ledger, log.session, copies, sums);
    counted.set(
      log,
      log.incidents.filter(({ event }) => !copies.has(event)).sort((a, b) => a.row.row - b.row.row),
    );
  }
  return { sums, incidents: all.flatMap((log) => counted.get(log) ?? []) };
}

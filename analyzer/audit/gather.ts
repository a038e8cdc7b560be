import { hash } from '../../lib/text/hash.ts';
import type { InputFile } from '../read/discover.ts';
import { runsOfFiles } from '../read/runs.ts';
import { isSecondary } from '../read/transcript.ts';
import type { FileAudit, SessionAudit } from './file.ts';
import type { Incident } from './incident.ts';
import { addUp, copyFinder, type Sums } from './ledger.ts';
import type { AuditedSession } from './result.ts';

/** What all files hold, with each copied call counted once. */
interface Gathered {
  /** By the name of the account. */
  sums: Map<string, Sums>;
  /** In the order of their files. */
  incidents: Incident[];
  sessions: Map<string, AuditedSession>;
}

/** A stream or trace of a run is dropped where the host's own file of that run is there. */
function withoutSecondViews(results: FileAudit[]): SessionAudit[] {
  const primary = results.filter((result) => !isSecondary(result)).flatMap(({ sessions }) => sessions);
  const known = new Set(primary.map(({ session }) => session.id));
  return results.flatMap((result) =>
    result.sessions.filter(({ session }) => !isSecondary(result) || !known.has(session.id)),
  );
}

function keepRunsApart(files: InputFile[], results: FileAudit[]): void {
  const runs = runsOfFiles(files, (at) => results[at]?.sessions.map(({ session }) => session.id) ?? []);
  for (const [at, { run, sessionId }] of runs.entries()) {
    for (const { session, ledger, incidents } of results[at]?.sessions ?? []) {
      session.id = sessionId(session.id);
      for (const { row } of incidents) row.session = session.id;
      ledger.keys = ledger.keys.map((key) => key && hash(`${run} ${key}`));
    }
  }
}

/** `results` come in the order of `files`. */
export function gather(files: InputFile[], results: FileAudit[]): Gathered {
  keepRunsApart(files, results);
  const all = withoutSecondViews(results);
  const copiesIn = copyFinder(all.map(({ ledger }) => ledger));
  const sums = new Map<string, Sums>();
  const counted = new Map<SessionAudit, Incident[]>();
  // The longest copy counts, since it shows the most of what followed.
  for (const each of [...all].sort((a, b) => b.ledger.keys.length - a.ledger.keys.length)) {
    const copies = copiesIn(each.ledger);
    addUp(each.ledger, each.session.id, copies, sums);
    counted.set(
      each,
      each.incidents.filter(({ event }) => !copies.has(event)).sort((a, b) => a.row.row - b.row.row),
    );
  }
  // A subagent's file has its parent's id, and starts later.
  const latestFirst = all
    .map(({ session }) => session)
    .sort((a, b) => Number((a.time ?? '') < (b.time ?? '')) - Number((a.time ?? '') > (b.time ?? '')));
  return {
    sums,
    incidents: all.flatMap((each) => counted.get(each) ?? []),
    sessions: new Map(latestFirst.map((session) => [session.id, session])),
  };
}

import type { Problem } from '../analysis.ts';
import type { Digest } from '../digest/digest.ts';
import { forgetParts } from '../digest/step.ts';
import { sessionOf } from '../judge/file.ts';
import type { Settings } from '../settings.ts';
import type { Books } from './books.ts';
import type { Incident } from './incident.ts';
import { type Ledger, LedgerWriter } from './ledger.ts';
import type { AuditedSession } from './result.ts';
import { TimelineAudit } from './timeline.ts';

export interface SessionAudit {
  session: AuditedSession;
  ledger: Ledger;
  incidents: Incident[];
}

export interface FileAudit extends Pick<Digest, 'format' | 'skipped'> {
  problems: Problem[];
  sessions: SessionAudit[];
}

/** What one file adds to an audit. It depends on nothing but the digest and the settings. */
export function auditFile(digest: Digest, file: string, settings: Settings): FileAudit {
  const problems = digest.problems.map((problem) => ({ file, ...problem }));
  const sessions = digest.sessions.map((found) => {
    const { id, host, project, time, title } = sessionOf(found, file);
    const books: Books = { file, session: id, ledger: new LedgerWriter(), incidents: [] };
    for (const timeline of found.timelines) {
      if (timeline.details) new TimelineAudit(timeline, timeline.details, settings, books).run();
    }
    return { session: { id, host, project, time, title }, ledger: books.ledger.finish(), incidents: books.incidents };
  });
  forgetParts();

  if (settings.since || settings.until) {
    const steps = digest.sessions.flatMap(({ timelines }) => timelines.flatMap((timeline) => timeline.steps));
    const undated = steps.filter(({ tool, time }) => tool !== 'prompt' && Number.isNaN(Date.parse(time ?? '')));
    const message = `Calls without a time, which the period leaves out: ${undated.length}.`;
    if (undated[0]) problems.push({ file, row: undated[0].row, message });
  }
  return { format: digest.format, skipped: digest.skipped, problems, sessions };
}

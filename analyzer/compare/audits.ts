// Follows each finding from one audit to another.
import { UserError } from '../../lib/text/user-error.ts';
import type { Audit } from '../audit/result.ts';
import type { Finding } from '../finding.ts';
import { chancesOf } from '../findings/chances.ts';
import { isClearlyAbove } from './chance.ts';

/** In the order in which reports list them. */
export const CHANGES = ['new', 'more', 'same', 'fewer', 'gone', 'unknown'] as const;

/** The sessions that met a finding, of those that could have. */
export interface Met {
  sessions: number;
  of: number;
}

/** Its words are those of the after side, where that has it. */
export interface FollowedFinding extends Pick<Finding, 'id' | 'kind' | 'subject' | 'message' | 'last'> {
  before: Met;
  after: Met;
  change: (typeof CHANGES)[number];
}

export interface AuditComparison {
  version: 1;
  /** Those of either side. */
  findings: FollowedFinding[];
  /** The ids of those that are left out because the config dismisses them. */
  dismissed: string[];
}

/** The fewest sessions on each side with which a change could show at all. */
const MIN_CHANCES = 3;
/** Two shares are about the same where the lower is at least this part of the higher. */
const ABOUT_THE_SAME = 2 / 3;

const shareOf = ({ sessions, of }: Met) => ({ count: sessions, of });

export function changeBetween(before: Met, after: Met): FollowedFinding['change'] {
  const [old, fresh] = [shareOf(before), shareOf(after)];
  // However common it is on the other side, a session or two without it show nothing.
  const isTold = ({ sessions, of }: Met) => sessions > 0 || of >= MIN_CHANCES;
  if (!isTold(before) || !isTold(after)) return 'unknown';
  if (isClearlyAbove(old, fresh)) return after.sessions > 0 ? 'fewer' : 'gone';
  if (isClearlyAbove(fresh, old)) return before.sessions > 0 ? 'more' : 'new';
  const rates = [old, fresh].map(({ count, of }) => count / of);
  const isNear = Math.min(...rates) >= ABOUT_THE_SAME * Math.max(...rates);
  return isNear && Math.min(before.of, after.of) >= MIN_CHANCES ? 'same' : 'unknown';
}

const byId = ({ findings, setAside }: Audit) =>
  new Map<string, Finding>([...findings, ...setAside].map((finding) => [finding.id, finding]));

function metIn(audit: Audit, finding: Finding, there: Finding | undefined): Met {
  if (!there && audit.partial) return { sessions: 0, of: 0 };
  const sessions = there?.sessions ?? 0;
  return { sessions, of: Math.max(sessions, chancesOf(finding, audit)) };
}

const keptBy = ({ settings }: Audit) => JSON.stringify([settings.sources.toSorted(), settings.programs.toSorted()]);

/** What became of each finding. A side without it tells something only where its sessions had the chance to meet it. */
export function compareAudits(before: Audit, after: Audit): AuditComparison {
  if (keptBy(before) !== keptBy(after)) {
    throw new UserError(
      'The two audits keep different programs, so a finding could seem gone or new. Give both the same --source and --program.',
    );
  }
  const [old, fresh] = [byId(before), byId(after)];
  const setAside = [...after.setAside, ...before.setAside];
  const dismissed = new Set(setAside.flatMap(({ id, reason }) => (reason === 'dismissed' ? id : [])));
  const all = new Map([...before.findings, ...after.findings].map((finding) => [finding.id, finding]));
  const findings = [...all.values()]
    .filter(({ id }) => !dismissed.has(id))
    .map((finding): FollowedFinding => {
      const latest = fresh.get(finding.id) ?? finding;
      const { id, kind, subject, message, last } = latest;
      const [was, is] = [metIn(before, latest, old.get(id)), metIn(after, latest, fresh.get(id))];
      return { id, before: was, after: is, change: changeBetween(was, is), kind, subject, message, last };
    })
    .sort((a, b) => CHANGES.indexOf(a.change) - CHANGES.indexOf(b.change));
  return { version: 1, findings, dismissed: [...dismissed] };
}

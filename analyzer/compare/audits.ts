// Follows each finding from one audit to another.
import { UserError } from '../../lib/text/user-error.ts';
import type { Audit } from '../audit/result.ts';
import type { Finding, FindingKind } from '../finding.ts';
import { chancesOf } from '../findings/chances.ts';
import { sessionsIn } from '../findings/list.ts';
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
  /** The other ids under which one side counted it. */
  aliases?: string[];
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

const allOf = ({ findings, setAside }: Audit): Finding[] => [...findings, ...setAside];

const HOOK_KINDS: FindingKind[] = ['hook-cut', 'unexplained-denial', 'hook-error', 'hook-slow'];

/** What one side holds of a finding. */
interface Holding {
  met: Met;
  latest: Finding | undefined;
  ids: string[];
  /** It has another finding that may be this one. */
  isInDoubt: boolean;
}

/** A host records a hook's command and words in some runs and not in others, so one fault can have two ids. */
function holdingsOf(audit: Audit, other: Audit): (finding: Finding) => Holding {
  const byId = new Map(allOf(audit).map((finding) => [finding.id, finding]));
  const known = new Set(allOf(other).map(({ id }) => id));
  const strangers = allOf(audit).filter(({ id, kind }) => !known.has(id) && HOOK_KINDS.includes(kind));
  const events = new Set([...audit.hooks, ...other.hooks].map(({ event }) => event));
  const opens = (one: Finding, longer: Finding) => `${longer.subject} `.startsWith(`${one.subject} `);
  return (finding) => {
    const itself = byId.get(finding.id);
    const alike = itself ? [] : strangers.filter(({ kind }) => kind === finding.kind);
    const same = itself ? [itself] : alike.filter((each) => opens(each, finding) || opens(finding, each));
    const sessions = sessionsIn(same.flatMap(({ rows }) => rows));
    const couldNotTell = sessions === 0 && audit.partial;
    const of = couldNotTell ? 0 : Math.max(sessions, chancesOf(finding, audit));
    // A hook without a name goes by its event.
    const isInDoubt = sessions === 0 && alike.some((each) => events.has(each.subject) || events.has(finding.subject));
    return { met: { sessions, of }, latest: same[0], ids: same.map(({ id }) => id), isInDoubt };
  };
}

const keptBy = ({ settings }: Audit) => JSON.stringify([settings.sources.toSorted(), settings.programs.toSorted()]);

/** What became of each finding. A side without it tells something only where its sessions had the chance to meet it. */
export function compareAudits(before: Audit, after: Audit): AuditComparison {
  if (keptBy(before) !== keptBy(after)) {
    throw new UserError(
      'The two audits keep different programs, so a finding could seem gone or new. Give both the same --source and --program.',
    );
  }
  const [old, fresh] = [holdingsOf(before, after), holdingsOf(after, before)];
  const setAside = [...after.setAside, ...before.setAside];
  const dismissed = new Set(setAside.flatMap(({ id, reason }) => (reason === 'dismissed' ? id : [])));
  const all = new Map([...before.findings, ...after.findings].map((finding) => [finding.id, finding]));
  const findings = [...all.values()]
    .filter(({ id }) => !dismissed.has(id))
    .map((finding): FollowedFinding => {
      const [was, is] = [old(finding), fresh(finding)];
      const { kind, subject, message, last } = is.latest ?? finding;
      const change = was.isInDoubt || is.isInDoubt ? 'unknown' : changeBetween(was.met, is.met);
      const aliases = [...was.ids, ...is.ids].filter((id) => id !== finding.id);
      const followed = { id: finding.id, before: was.met, after: is.met, change, kind, subject, message, last };
      return aliases.length > 0 ? { ...followed, aliases } : followed;
    })
    .sort((a, b) => CHANGES.indexOf(a.change) - CHANGES.indexOf(b.change));
  return { version: 1, findings, dismissed: [...dismissed] };
}

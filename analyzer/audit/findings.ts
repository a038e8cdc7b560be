import { hash } from '../../lib/text/hash.ts';
import { groupBy } from '../../lib/text/lists.ts';
import type { Cause } from './causes.ts';
import type { Incident } from './incident.ts';
import { accountsOf, nameOf, type Sums } from './ledger.ts';
import type { AuditedHook, AuditedProgram, AuditFinding, AuditKind } from './result.ts';
import { byText } from './tables.ts';
import { WORDING } from './wording.ts';

/** The forms of line that a verb prints most often, if it does so in most calls that have no filter. */
function usualForms(all: Map<string, Sums>): Map<string, string[]> {
  const bySource = groupBy(accountsOf(all, 'form'), ({ names: [source = ''] }) => source);
  const usual = [...bySource].map(([source, forms]) => {
    const most = Math.max(...forms.map(({ sums }) => sums.count));
    const isUsual = most * 2 > (all.get(nameOf(['whole', source]))?.count ?? 0);
    return [
      source,
      forms.flatMap(({ names, sums }) => (isUsual && sums.count === most ? names.slice(1) : [])),
    ] as const;
  });
  return new Map(usual);
}

/** A pipe lost a line unless the usual one came through in its form: a row that `grep` happened to match is no menu. */
export function withoutHarmlessPipes(incidents: Incident[], all: Map<string, Sums>): Incident[] {
  const usual = usualForms(all);
  return incidents.filter(
    ({ kind, source, forms = [] }) =>
      kind !== 'line-filtered' || usual.get(source)?.some((form) => !forms.includes(form)),
  );
}

/** A file is to blame when the agent had read it before half of the refusals or more, and the use never worked. */
function kindOf({ kind, taught, incidents }: Cause): AuditKind {
  const isTaught = kind === 'refused' && taught !== null && taught.count * 2 >= incidents.length;
  const workedAsTyped = incidents.some(({ recovery, remedy }) => recovery && recovery !== remedy);
  return isTaught && !workedAsTyped ? 'taught-wrong' : kind;
}

/** One finding for each cause that matters: those that the most sessions met first, then those that wasted most. */
export function findingsOf(causes: Cause[], programs: AuditedProgram[], hooks: AuditedHook[]): AuditFinding[] {
  const byName = new Map(programs.map((program) => [program.name, program]));
  const findings = causes.flatMap((cause) => {
    const { subject, incidents, sessions, sources } = cause;
    const names = new Set(incidents.map((incident) => incident.subject));
    const isOwn = ({ name, label, event }: AuditedHook) =>
      (label === subject || names.has(name)) && sources.includes(event);
    const own = cause.first.ofHook ? hooks.filter(isOwn) : [];
    const context = { ...cause, program: byName.get(subject), hooks: own };
    const kind = kindOf(cause);
    const { matters, message, fix } = WORDING[kind];
    if (!matters(context)) return [];
    return {
      id: hash(cause.key).toString(16).slice(-8),
      kind,
      subject,
      message: message(context),
      fix: fix(context),
      count: incidents.length,
      sessions,
      wasted: incidents.reduce((sum, { wasted }) => sum + wasted, 0),
      rows: incidents.map(({ row }) => row),
    };
  });
  return findings.sort(
    (a, b) => b.sessions - a.sessions || b.wasted - a.wasted || b.count - a.count || byText(a.id, b.id),
  );
}

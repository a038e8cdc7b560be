import { groupBy } from '../../lib/text/lists.ts';
import { hookName } from '../calls/hook-name.ts';
import type { CallKind, HookKind } from '../finding.ts';
import type { Incident } from '../incidents/incident.ts';
import { accountsOf, type Figure, nameOf, noSums, type Sums } from '../incidents/ledger.ts';
import type { Cause } from './incident-causes.ts';
import type { Draft } from './list.ts';
import { isOwnTool } from './names.ts';
import { WORDING } from './of-calls.ts';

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
function kindOf({ kind, taught, incidents }: Cause): CallKind | HookKind {
  const isTaught = kind === 'refused' && taught !== null && taught.count * 2 >= incidents.length;
  const workedAsTyped = incidents.some(({ recovery, remedy }) => recovery && recovery !== remedy);
  return isTaught && !workedAsTyped ? 'taught-wrong' : kind;
}

/** One draft for each cause. `tools` are the user's own. */
export function draftsOfIncidents(causes: Cause[], all: Map<string, Sums>, tools: string[]): Draft[] {
  const hooks = accountsOf(all, 'hook');
  return causes.flatMap((cause) => {
    const { subject, incidents, sources, key, first } = cause;
    const names = new Set(incidents.map((incident) => incident.subject));
    const isItsHook = ([event = '', name = '']: string[]) =>
      (hookName(name).label === subject || names.has(name)) && sources.includes(event);
    const accounts = first.ofHook
      ? hooks.filter(({ names }) => isItsHook(names)).map(({ sums }) => sums)
      : [all.get(nameOf(['program', subject])) ?? noSums()];
    const own = first.ofHook === true || isOwnTool(tools, subject);
    const context = { ...cause, own, total: (figure: Figure) => accounts.reduce((sum, each) => sum + each[figure], 0) };
    const kind = kindOf(cause);
    const detector = WORDING[kind];
    if (!detector) return [];
    const finding = {
      kind,
      subject,
      message: detector.message(context),
      fix: detector.fix(context),
      wasted: incidents.reduce((sum, { wasted }) => sum + wasted, 0),
      milliseconds: null,
      among: first.ofHook || kind === 'not-found' ? null : subject,
      rows: incidents.map(({ row }) => row),
    };
    return { finding, key, own, lacks: detector.matters(context) ? undefined : ('too-rare' as const) };
  });
}

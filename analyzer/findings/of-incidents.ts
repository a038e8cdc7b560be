import { groupBy } from '../../lib/text/lists.ts';
import type { Line } from '../analysis.ts';
import { hookName } from '../calls/hook-name.ts';
import type { CallKind, HookKind } from '../finding.ts';
import type { Incident } from '../incidents/incident.ts';
import { accountsOf, type Figure, nameOf, noSums, type Sums } from '../incidents/ledger.ts';
import type { Detector } from './detector.ts';
import { isUnnamed } from './hook-causes.ts';
import { type HookAt, type SettingsFinder, whereSet } from './hook-place.ts';
import type { Cause } from './incident-causes.ts';
import type { Draft } from './list.ts';
import { isOwnTool } from './names.ts';
import { OF_HOOKS, timeOf } from './of-hooks.ts';
import { OF_OUTPUTS } from './of-outputs.ts';
import { isTaught, OF_REFUSALS } from './of-refusals.ts';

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

const DETECTORS: Record<CallKind | HookKind, Detector> = { ...OF_REFUSALS, ...OF_OUTPUTS, ...OF_HOOKS };

/** What else an audit knows. `tools` are the user's own. */
interface Known {
  sums: Map<string, Sums>;
  lines: Line[];
  tools: string[];
  findSettings: SettingsFinder;
}

function accountsBehind({ first, incidents, subject, sources }: Cause, all: Map<string, Sums>) {
  if (!first.ofHook) return [{ names: [subject], sums: all.get(nameOf(['program', subject])) ?? noSums() }];
  const names = new Set(incidents.map((incident) => incident.subject));
  const isItsHook = ([event = '', name = '']: string[]) =>
    (hookName(name).label === subject || names.has(name)) && sources.includes(event);
  return accountsOf(all, 'hook').filter(({ names }) => isItsHook(names));
}

const matters = ({ form, compliance: { followed, of } }: Line) =>
  form === 'marker' || (followed > 0 && followed * 2 >= of);

function hookOf({ first, incidents }: Cause): HookAt {
  const named = incidents.find((incident) => !isUnnamed(incident));
  return { host: first.ofHook ?? '', event: (named ?? first).source, command: named?.subject };
}

/** One draft for each cause. */
export function draftsOfIncidents(causes: Cause[], { sums, lines, tools, findSettings }: Known): Draft[] {
  const withLine = new Set(lines.filter(matters).map(({ source }) => source));
  const withMarker = new Set(lines.filter(({ form }) => form === 'marker').map(({ source }) => source));
  return causes.map((cause) => {
    const { subject, incidents, sources, key, first } = cause;
    const isHook = first.ofHook !== undefined;
    const losesMarker = cause.kind === 'line-filtered' && sources.some((source) => withMarker.has(source));
    const own = isHook || losesMarker || isOwnTool(tools, subject);
    const accounts = accountsBehind(cause, sums);
    const total = (figure: Figure) => accounts.reduce((sum, each) => sum + each.sums[figure], 0);
    const evidence = { ...cause, own, total, lineMatters: sources.some((source) => withLine.has(source)) };
    const kind: CallKind | HookKind = cause.kind === 'refused' && isTaught(cause) ? 'taught-wrong' : cause.kind;
    const { lacks, message, fix } = DETECTORS[kind];
    const finding = {
      kind,
      subject,
      message: message(evidence),
      fix: isHook ? `${fix(evidence)} ${whereSet(hookOf(cause), findSettings)}` : fix(evidence),
      wasted: incidents.reduce((sum, { wasted }) => sum + wasted, 0),
      milliseconds: timeOf(cause) || null,
      // Once a missing program is no longer called, no session runs it.
      among: isHook || kind === 'not-found' ? null : subject,
      rows: incidents.map(({ row }) => row),
      ...(isHook && { hooks: accounts.map(({ names: [event = '', name = ''] }) => ({ event, name })) }),
    };
    return { finding, key, own, lacks: lacks(evidence) };
  });
}

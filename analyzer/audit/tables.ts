import { groupBy } from '../../lib/text/lists.ts';
import { hookName } from '../calls/hook-name.ts';
import type { Cause } from '../findings/incident-causes.ts';
import { accountsOf, type Sums } from '../incidents/ledger.ts';
import type { AuditedHook, AuditedProgram, Refusal } from './result.ts';

/** Plain code-unit order, which no locale changes. */
export const byText = (a: string, b: string): number => Number(a > b) - Number(a < b);

function refusalOf({ message, incidents, sessions, guided, recovered, recovery, taught, first }: Cause): Refusal {
  const { file, row } = first.row;
  const commonest = { recovery: recovery?.command ?? null, taughtBy: taught?.path ?? null };
  const rows = incidents.map((incident) => incident.row);
  return { message, count: rows.length, sessions, guided, recovered, ...commonest, file, row, rows };
}

/** The most called first. `cat`, `ls` and the like are listed only when they refused something, and last. */
export function programsOf(all: Map<string, Sums>, causes: Cause[]): AuditedProgram[] {
  const refused = causes.filter(({ kind }) => kind === 'refused' || kind === 'not-found');
  const byProgram = groupBy(refused, ({ subject }) => subject);
  return accountsOf(all, 'program')
    .filter(({ names, sums }) => sums.speaks > 0 || byProgram.has(names[0] ?? ''))
    .sort(
      (a, b) =>
        Number(b.sums.speaks > 0) - Number(a.sums.speaks > 0) ||
        b.sums.count - a.sums.count ||
        byText(a.names.join(), b.names.join()),
    )
    .map(({ names: [name = ''], sums }) => ({
      name,
      calls: sums.count,
      sessions: sums.sessions.size,
      failed: sums.settled > 0 ? sums.failed : null,
      helpCalls: sums.help,
      cut: sums.measured > 0 ? sums.cut : null,
      piped: sums.piped,
      guided: sums.guided,
      refusals: (byProgram.get(name) ?? []).map(refusalOf).sort((a, b) => b.sessions - a.sessions || b.count - a.count),
    }));
}

export function hooksOf(all: Map<string, Sums>): AuditedHook[] {
  return accountsOf(all, 'hook')
    .map(({ names: [event = '', name = ''], sums }) => ({
      name,
      label: hookName(name).label,
      event,
      runs: sums.count,
      sessions: sums.sessions.size,
      spoke: sums.spoke,
      cut: sums.measured > 0 ? sums.cut : null,
      characters: sums.characters,
      delivered: sums.delivered,
      denials: sums.denied,
      unexplained: sums.unexplained,
      errors: sums.failed,
      milliseconds: sums.timed > 0 ? sums.milliseconds : null,
    }))
    .sort((a, b) => b.runs - a.runs || byText(a.name, b.name) || byText(a.event, b.event));
}

import type { ReportedFinding } from '../analysis.ts';
import type { AnalyzeOptions } from '../analyze.ts';
import { placeOf } from '../figures.ts';
import { causesOf } from '../findings/incident-causes.ts';
import { type Draft, listFindings } from '../findings/list.ts';
import { draftsOfIncidents, withoutHarmlessPipes } from '../findings/of-incidents.ts';
import { draftsOfLines } from '../findings/of-lines.ts';
import { nameOf, noSums } from '../incidents/ledger.ts';
import { measure } from '../measure.ts';
import { settingsOf } from '../options.ts';
import { findingsByPeriod, type Period } from '../periods.ts';
import { discover, type Inputs } from '../read/discover.ts';
import type { Merged } from '../results/merge.ts';
import { ownTools } from '../settings.ts';
import { settingsFinder } from './hook-settings.ts';
import { AUDIT_VERSION, type Audit, type AuditedProgram, type AuditedSession } from './result.ts';
import { byText, hooksOf, programsOf } from './tables.ts';

export interface AuditOptions extends Omit<AnalyzeOptions, 'by' | 'explain' | 'evidence' | 'everySession'> {
  /** Keeps these programs, and the hooks that run them. */
  programs?: string[];
  /** Periods by which to count the findings. */
  by?: Period[];
}

/** Finds where agents lacked a line. Throws a UserError when a path is missing or none is a transcript. */
export async function audit(paths: string[], options: AuditOptions = {}): Promise<Audit> {
  return auditInputs(await discover(paths, options.cwd ?? process.cwd(), options.stdin), options);
}

/** Each id once. A subagent's file has its parent's id, and starts later. */
function sessionsOf(named: string[], { sessions, sums }: Merged, programs: AuditedProgram[]): AuditedSession[] {
  const latestFirst = sessions.toSorted((a, b) => byText(b.time ?? '', a.time ?? ''));
  const hasRow = new Set(named);
  const byId = new Map(
    latestFirst.map(({ id, host, project, time, title }) => [
      id,
      { id, host, project, time, title: hasRow.has(id) ? title : null, programs: [] as string[] },
    ]),
  );
  for (const { name } of programs) {
    for (const id of sums.get(nameOf(['program', name]))?.sessions ?? []) byId.get(id)?.programs.push(name);
  }
  const counted = [...sums.values()].flatMap((each) => [...each.sessions]);
  return [...new Set([...named, ...counted])].flatMap((id) => byId.get(id) ?? []);
}

/** Refusals that a line's finding counts already are no second cause. An audit holds no showings to point into. */
function joined(ofLines: Draft<ReportedFinding>[], ofIncidents: Draft[]): Draft[] {
  const asTold = new Set(
    ofLines.flatMap(({ finding }) => (finding.kind === 'rejected' ? finding.calls.map(placeOf) : [])),
  );
  const isCounted = ({ finding: { kind, rows } }: Draft) =>
    (kind === 'refused' || kind === 'not-found') && rows.every((row) => asTold.has(placeOf(row)));
  const alone = ofLines.map((draft): Draft => {
    const { cause: _cause, showings: _showings, calls: _calls, place: _place, ...finding } = draft.finding;
    return { ...draft, finding };
  });
  return [...alone, ...ofIncidents.filter((draft) => !isCounted(draft))];
}

export async function auditInputs(inputs: Inputs, options: AuditOptions): Promise<Audit> {
  const settings = { ...settingsOf(options), hints: true, audit: true };
  const merged = await measure(inputs, settings, options);
  const { files, sums, incidents, problems, skipped } = merged;
  const tools = ownTools(settings);
  const findSettings = settingsFinder(options.cwd ?? process.cwd());
  const causes = causesOf(withoutHarmlessPipes(incidents, sums));
  const [programs, hooks] = [programsOf(sums, causes), hooksOf(sums)];
  const ofLines = draftsOfLines(merged, tools, findSettings);
  const ofIncidents = draftsOfIncidents(causes, { ...merged, tools, findSettings });
  const { findings, setAside } = listFindings(joined(ofLines, ofIncidents), settings.dismiss);
  const withRows = [...findings, ...setAside, ...programs.flatMap(({ refusals }) => refusals)];
  const all = sums.get(nameOf(['all'])) ?? noSums();
  const { window, since, until, sources, dismiss } = settings;
  return {
    version: AUDIT_VERSION,
    totals: {
      files,
      sessions: new Set([...sums.values()].flatMap((each) => [...each.sessions])).size,
      calls: all.count,
      failed: all.settled > 0 ? all.failed : null,
      unguided: all.settled > 0 ? all.unguided : null,
      hookRuns: hooks.length > 0 ? hooks.reduce((sum, { runs }) => sum + runs, 0) : null,
    },
    settings: {
      window,
      since: since?.toISOString() ?? null,
      until: until?.toISOString() ?? null,
      sources,
      programs: settings.programs,
      tools,
      dismiss,
    },
    programs,
    hooks,
    findings,
    setAside,
    breakdowns: Object.fromEntries((options.by ?? []).map((period) => [period, findingsByPeriod(findings, period)])),
    sessions: sessionsOf(
      withRows.flatMap(({ rows }) => rows.map(({ session }) => session)),
      merged,
      programs,
    ),
    problems,
    skipped,
  };
}

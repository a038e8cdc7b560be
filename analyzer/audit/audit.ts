import { baseName } from '../../lib/shell/paths.ts';
import { type AnalyzeOptions, noTranscript } from '../analyze.ts';
import { runJob } from '../fast/threads/pool.ts';
import { discover, type Inputs } from '../read/discover.ts';
import { settingsOf } from '../settings.ts';
import { causesOf } from './causes.ts';
import { findingsOf, withoutHarmlessPipes } from './findings.ts';
import { gather } from './gather.ts';
import { nameOf, noSums } from './ledger.ts';
import { AUDIT_VERSION, type Audit } from './result.ts';
import { hooksOf, programsOf } from './tables.ts';

export interface AuditOptions extends Omit<AnalyzeOptions, 'by' | 'expect' | 'explain' | 'evidence' | 'everySession'> {
  /** Keeps these programs, and the hooks that run them. */
  programs?: string[];
}

/** Finds where agents lacked a line. Throws a UserError when a path is missing or none is a transcript. */
export async function audit(paths: string[], options: AuditOptions = {}): Promise<Audit> {
  return auditInputs(await discover(paths, options.cwd ?? process.cwd(), options.stdin), options);
}

export async function auditInputs(inputs: Inputs, options: AuditOptions): Promise<Audit> {
  const wanted = (options.programs ?? []).map(baseName);
  const settings = { ...settingsOf(options), programs: wanted };
  const results = await runJob('audit', inputs.files, settings, options);
  const files = results.filter(({ format }) => format).length;
  const problems = [...inputs.problems, ...results.flatMap((result) => result.problems)];
  const skipped = inputs.files.filter((_, index) => results[index]?.skipped).map(({ name }) => name);
  if (files === 0) throw noTranscript(inputs, { problems, skipped });

  const { sums, incidents, sessions } = gather(inputs.files, results);
  const causes = causesOf(withoutHarmlessPipes(incidents, sums));
  const [programs, hooks] = [programsOf(sums, causes), hooksOf(sums)];
  const findings = findingsOf(causes, programs, hooks);
  const withRows = [...findings, ...programs.flatMap(({ refusals }) => refusals)];
  const named = new Set(withRows.flatMap(({ rows }) => rows.map(({ session }) => session)));
  const all = sums.get(nameOf(['all'])) ?? noSums();
  const { window, since, until, sources } = settings;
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
      programs: wanted,
    },
    programs,
    hooks,
    findings,
    sessions: [...named].flatMap((id) => sessions.get(id) ?? []),
    problems,
    skipped,
  };
}

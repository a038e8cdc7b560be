import type { Audit, AuditedHook } from '../../analyzer/audit/result.ts';
import { currentAudit } from '../../analyzer/compare/upgrade.ts';
import { isPeriod } from '../../analyzer/periods.ts';
import { plural } from '../../lib/text/printable.ts';
import { basisOf, noFindings } from '../no-findings.ts';
import type { Section } from '../sections.ts';
import { duration, findingsOverTime, setAsideSection, shownFinding } from './finding.ts';
import { filterNote, setAsideNote } from './notes.ts';
import { notesOf, type Report } from './report.ts';

const figure = (value: number | null) => value?.toLocaleString('en-US') ?? '-';

function whatWasAudited({ totals }: Audit): string {
  const { files, sessions, calls, failed, unguided, hookRuns } = totals;
  const read = plural(files, 'transcript');
  if (calls === 0 && !hookRuns) return `No command or hook run in ${read}.`;
  const runs = hookRuns ? ` and ${plural(hookRuns, 'hook run')}` : '';
  const failures = failed ? ` ${unguided} of ${plural(failed, 'failed call')} carried no line.` : '';
  return `${plural(calls, 'call')}${runs} in ${plural(sessions, 'session')}, from ${read}.${failures}`;
}

function programSection({ programs }: Audit): Section {
  const rows = programs.map(({ name, calls, sessions, failed, refusals, helpCalls, piped, cut }) => {
    const refused = refusals.reduce((sum, { count }) => sum + count, 0);
    return [name, ...[calls, sessions, failed, refused, helpCalls, piped, cut].map(figure)];
  });
  const head = ['program', 'calls', 'sessions', 'failed', 'refused', 'help', 'piped', 'cut'];
  return { title: 'By program', head, rows, limit: 6 };
}

function refusalSection({ programs }: Audit): Section {
  const all = programs.flatMap(({ name, refusals }) => refusals.map((refusal) => ({ name, ...refusal })));
  const rows = all
    .sort((a, b) => b.sessions - a.sessions || b.count - a.count)
    .map(({ name, message, count, sessions, guided, recovered }) => [
      message.startsWith(`${name}: `) ? message : `${name}: ${message}`,
      ...[count, sessions, guided, recovered].map(figure),
    ]);
  return { title: 'Refusals', head: ['refusal', 'times', 'sessions', 'guided', 'recovered'], rows, limit: 5 };
}

/** A hook is as dear as its share of all hooks' time and its share of all their text, together. */
function dearestFirst(hooks: AuditedHook[]): AuditedHook[] {
  const shares = (['milliseconds', 'delivered'] as const).map((cost) => {
    const total = hooks.reduce((sum, hook) => sum + (hook[cost] ?? 0), 0);
    return (hook: AuditedHook) => (hook[cost] ?? 0) / (total || 1);
  });
  const costOf = (hook: AuditedHook) => shares.reduce((sum, shareOf) => sum + shareOf(hook), 0);
  return hooks.toSorted((a, b) => costOf(b) - costOf(a));
}

function hookSection({ hooks }: Audit): Section {
  // A long name needs the room that a column of zeros would take.
  const faults = (['cut', 'denials', 'errors'] as const).filter((fault) => hooks.some((hook) => hook[fault]));
  const rows = dearestFirst(hooks).map((hook) => [
    hook.label === hook.event ? hook.event : `${hook.event}: ${hook.label}`,
    figure(hook.runs),
    hook.milliseconds === null ? '-' : duration(hook.milliseconds),
    ...[hook.delivered, ...faults.map((fault) => hook[fault])].map(figure),
  ]);
  const head = ['hook', 'runs', 'time', 'characters', ...faults];
  const note = 'Time, and characters sent to the model, are sums over all runs.';
  return { title: 'By hook', head, rows, note, limit: 6 };
}

function withDashExplained(section: Section): Section {
  if (!section.rows.some((row) => row.includes('-', 1))) return section;
  return { ...section, note: `${section.note ?? ''} A dash is a figure that the transcripts do not record.`.trim() };
}

export function reportOfAudit(given: Audit): Report {
  const audit = currentAudit(given);
  const { findings, setAside, settings, breakdowns = {}, problems, skipped } = audit;
  const periods = Object.keys(breakdowns).filter(isPeriod);
  const sections = [
    ...periods.map((period) => findingsOverTime(findings, period)),
    ...[programSection, refusalSection, hookSection].map((of) => withDashExplained(of(audit))),
  ];
  const nothingByPeriod = findings.length === 0 && periods.length > 0;
  return {
    title: 'nextline audit',
    summary: [whatWasAudited(audit), filterNote(settings) ?? []].flat(),
    findings: findings.map(shownFinding),
    none: noFindings(basisOf(audit)),
    notes: notesOf(
      { text: setAsideNote(setAside), list: setAsideSection(setAside) },
      { text: nothingByPeriod ? `There is no finding to list by ${periods.join(' or ')}.` : undefined },
    ),
    sections: sections.filter(({ rows }) => rows.length > 0),
    problems,
    skipped,
  };
}

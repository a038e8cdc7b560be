// What the terminal and Markdown reports of an audit share, as plain text.
import type { Audit } from '../../analyzer/audit/result.ts';
import { plural } from '../../lib/text/printable.ts';
import type { Section } from '../sections.ts';

export const NOTHING_TO_FIX = 'Nothing to fix: no refusal or failure recurs, and no line or hook text was lost.';

const figure = (value: number | null) => String(value ?? '-');
const noteOn = (rows: string[][]) =>
  rows.some((row) => row.includes('-')) ? 'A dash is a figure that the transcripts do not record.' : undefined;

export function summary({ totals, settings }: Audit): string {
  const { files, sessions, calls, failed, unguided, hookRuns } = totals;
  const read = `Read ${plural(files, 'transcript')}`;
  if (calls === 0 && !hookRuns) {
    const isFiltered = settings.since || settings.until || settings.sources.length + settings.programs.length > 0;
    return `${read}, with no command or hook run ${isFiltered ? 'that the filters keep' : 'in them'}.`;
  }
  const runs = hookRuns ? ` and ${plural(hookRuns, 'hook run')}` : '';
  const failures = failed ? ` ${unguided} of ${plural(failed, 'failed call')} carried no line.` : '';
  return `${read}: ${plural(calls, 'call')}${runs} in ${plural(sessions, 'session')}.${failures}`;
}

function programSection({ programs }: Audit): Section {
  const rows = programs.map(({ name, calls, sessions, failed, refusals, helpCalls, piped, cut }) => {
    const refused = refusals.reduce((sum, { count }) => sum + count, 0);
    return [name, ...[calls, sessions, failed, refused, helpCalls, piped, cut].map(figure)];
  });
  const head = ['program', 'calls', 'sessions', 'failed', 'refused', 'help', 'piped', 'cut'];
  return { title: 'By program', head, rows, note: noteOn(rows) };
}

function refusalSection({ programs }: Audit): Section {
  const all = programs.flatMap(({ name, refusals }) => refusals.map((refusal) => ({ name, ...refusal })));
  const rows = all
    .sort((a, b) => b.sessions - a.sessions || b.count - a.count)
    .map(({ name, message, count, sessions, guided, recovered }) => [
      message.startsWith(`${name}: `) ? message : `${name}: ${message}`,
      ...[count, sessions, guided, recovered].map(figure),
    ]);
  return { title: 'Refusals', head: ['refusal', 'times', 'sessions', 'guided', 'recovered'], rows, note: noteOn(rows) };
}

function hookSection({ hooks }: Audit): Section {
  const rows = hooks.map(({ label, event, runs, spoke, cut, denials, errors, milliseconds }) => [
    label === event ? event : `${event}: ${label}`,
    ...[runs, spoke, cut, denials, errors].map(figure),
    milliseconds === null ? '-' : (milliseconds / 1000).toFixed(1),
  ]);
  const head = ['hook', 'runs', 'spoke', 'cut', 'denials', 'errors', 'seconds'];
  return { title: 'By hook', head, rows, note: noteOn(rows) };
}

export const auditSections = (audit: Audit): Section[] =>
  [programSection(audit), refusalSection(audit), hookSection(audit)].filter(({ rows }) => rows.length > 0);

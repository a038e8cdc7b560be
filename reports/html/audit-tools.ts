// What the tool picker of an audit offers, and what each choice takes.
import type { Audit, AuditedProgram } from '../../analyzer/audit/result.ts';
import { hookName } from '../../analyzer/calls/hook-name.ts';
import type { Finding } from '../../analyzer/finding.ts';
import { isOwnTool } from '../../analyzer/findings/names.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { plural } from '../../lib/text/printable.ts';
import { type AuditSide, hookTool, type Tool } from './data.ts';
import { largestFirst, programOf, type TakersOf, toolChoices } from './tools.ts';

type Hook = AuditSide['hooks'][number];

/** A finding about a hook's line names only the hook's command, or its event. */
const hooksBehind = ({ subject, hooks: counted }: Finding, hooks: Hook[]): Hook[] =>
  hooks.filter(({ name, label, event }) =>
    counted ? counted.some((each) => each.name === name && each.event === event) : [name, label].includes(subject),
  );

export function toolsOfFinding(finding: Finding, hooks: Hook[], takersOf: TakersOf): string[] {
  const { kind, subject, among } = finding;
  if (among !== null) return [among];
  if (kind === 'not-found') return [subject];
  const own = hooksBehind(finding, hooks);
  return own.length > 0 ? [...new Set(own.flatMap(({ tools }) => tools))] : takersOf(hookName(subject).names);
}

const isNamed = ({ name, event }: Hook) => name !== event;

/** A finding may count runs that the host gave no name. They are then picked with its hook, so that the totals agree. */
export function withUnnamedRuns(hooks: Hook[], findings: Finding[]): Hook[] {
  const groups = findings.map((finding) => hooksBehind(finding, hooks));
  return hooks.map((hook) => {
    const named = isNamed(hook) ? [] : groups.flatMap((group) => (group.includes(hook) ? group.filter(isNamed) : []));
    return { ...hook, tools: [...hook.tools, ...named.map(({ label }) => hookTool(label))] };
  });
}

/**
 * A word that stood where a command should, a shell's function or a typing error is listed among the programs too. It
 * was run in one session only, or never ran at all.
 */
function isKnownToBeProgram(
  { name, sessions, calls, refusals }: AuditedProgram,
  { findings, settings }: Audit,
): boolean {
  const refused = refusals.reduce((sum, { count }) => sum + count, 0);
  const hasFinding = findings.some(({ subject, among }) => name === subject || name === among);
  return (sessions > 1 && calls > refused) || hasFinding || isOwnTool(settings.tools, name);
}

export function toolsOf(audits: Audit[], sides: AuditSide[]): Tool[] {
  const known = audits.flatMap((audit) => audit.programs.filter((program) => isKnownToBeProgram(program, audit)));
  const own = audits.flatMap(({ settings }) => settings.tools);
  const [programs, hooks] = [audits.flatMap((audit) => audit.programs), sides.flatMap((side) => side.hooks)];
  const runsOf = (some: typeof hooks) => some.reduce((sum, { runs }) => sum + runs, 0);
  const offered = [...new Set([...known.map(({ name }) => name), ...own.map(programOf)])].map((name) => {
    const calls = programs.reduce((sum, program) => sum + (program.name === name ? program.calls : 0), 0);
    const runs = runsOf(hooks.filter(({ tools }) => tools.includes(name)));
    return { name, count: calls || runs, size: calls > 0 ? plural(calls, 'call') : plural(runs, 'hook run') };
  });
  const named = groupBy(hooks.filter(isNamed), ({ label }) => hookTool(label));
  const ofHooks = [...named].map(([name, same]) => ({ name, count: runsOf(same), size: plural(runsOf(same), 'run') }));
  return toolChoices(offered, largestFirst(ofHooks), own);
}

import type { AuditedHook, AuditedProgram, Refusal } from '../../../../analyzer/audit/result.ts';
import { plural } from '../../../../lib/text/printable.ts';
import type { AuditData } from '../../data.ts';
import { link, opener, type View } from '../address.ts';
import { stats } from '../cards.ts';
import { matcher } from '../controls.ts';
import { type Child, el, note, panel, section, small } from '../dom.ts';
import type { Evidence } from '../drawer.ts';
import { table } from '../table.ts';
import { rowList } from './entry.ts';

const ABOUT_PROGRAMS =
  'A call is refused when the program or the shell will not take it as typed, and piped when its output went through a filter such as head.';
const ABOUT_HOOKS =
  'A hook is a command that the agent product, its host, runs at an event. It spoke when it gave text for the model.';

const figure = (value: number | null) => (value === null ? '–' : value.toLocaleString('en'));
const refused = ({ refusals }: AuditedProgram) => refusals.reduce((sum, { count }) => sum + count, 0);

/** The totals, or those of the program that is picked. */
export function headline({ totals, programs }: AuditData, tool: string): Child {
  const program = programs.find(({ name }) => name === tool);
  if (program) {
    return stats([
      ['Calls', figure(program.calls), `in ${plural(program.sessions, 'session')}`],
      ['Failed', figure(program.failed), `and ${plural(program.helpCalls, 'call')} for help`],
      ['Refused', refusalsLink(program), 'calls that it would not take as typed'],
      ['Carried a line', figure(program.guided), 'calls whose output said what to do next'],
    ]);
  }
  return (
    !tool &&
    stats([
      ['Calls', figure(totals.calls), `in ${plural(totals.sessions, 'session')}`],
      ['Failed', figure(totals.failed), 'calls that ended in an error'],
      ['Failed with no line', figure(totals.unguided), 'nothing said what to do next'],
      ['Hook runs', figure(totals.hookRuns), 'that the host recorded'],
    ])
  );
}

const refusalsLink = (program: AuditedProgram) =>
  refused(program) > 0 ? opener({ open: 'program', id: program.name }, figure(refused(program))) : '0';

export function programsSection({ programs }: AuditData, { tool, q }: View): Child {
  const matches = matcher(q);
  const some = programs.filter(({ name }) => (!tool || name === tool) && matches(name));
  const head = [
    'Program',
    'Calls',
    'Sessions',
    'Failed',
    'Refused',
    'Help calls',
    'Cut by host',
    'Piped',
    'With a line',
  ];
  const cellsOf = (program: AuditedProgram) => [
    link({ tool: program.name }, el('b', {}, program.name)),
    ...[program.calls, program.sessions, program.failed].map(figure),
    refusalsLink(program),
    ...[program.helpCalls, program.cut, program.piped, program.guided].map(figure),
  ];
  return some.length > 0 && section('Programs', note(ABOUT_PROGRAMS), panel(table(head, some, cellsOf, 15)));
}

export function hooksSection({ hooks }: AuditData, { tool, q }: View): Child {
  const matches = matcher(q);
  const some = hooks.filter(({ label, name, event }) => (!tool || label === tool) && matches(`${name} ${event}`));
  const head = ['Hook', 'Runs', 'Spoke', 'Cut by host', 'Characters delivered', 'Denials', 'Errors', 'Seconds'];
  const cellsOf = (hook: AuditedHook) => [
    [
      link({ tool: hook.label }, el('b', {}, hook.label)),
      el('span', { class: 'text' }, hook.label === hook.event ? 'not named by the host' : hook.event),
    ],
    ...[hook.runs, hook.spoke, hook.cut].map(figure),
    hook.characters > 0 ? `${figure(hook.delivered)} of ${figure(hook.characters)}` : '0',
    [figure(hook.denials), hook.unexplained > 0 && small(`${hook.unexplained} with no reason`)],
    figure(hook.errors),
    figure(hook.milliseconds === null ? null : Math.round(hook.milliseconds / 100) / 10),
  ];
  return some.length > 0 && section('Hooks', note(ABOUT_HOOKS), panel(table(head, some, cellsOf, 15)));
}

function refusalPart(data: AuditData, { message, count, sessions, guided, recovered, rows }: Refusal): Child {
  const worked = recovered !== null && ` After ${recovered}, the agent found a command that worked.`;
  return [
    el('h3', { class: 'cause' }, el('code', {}, message)),
    note(`${plural(count, 'time')} in ${plural(sessions, 'session')}. ${guided} carried a line.`, worked),
    rowList(data, rows, true),
  ];
}

export function refusalsOf(data: AuditData, name: string): Evidence | undefined {
  const program = data.programs.find((each) => each.name === name);
  return (
    program && {
      title: [el('code', {}, name), ` refused ${plural(refused(program), 'call')}`],
      body: program.refusals.map((refusal) => refusalPart(data, refusal)),
    }
  );
}

import type { AuditedHook, AuditedProgram, Refusal } from '../../../../analyzer/audit/result.ts';
import { placeOf } from '../../../../analyzer/figures.ts';
import { plural } from '../../../../text/printable.ts';
import type { AuditData } from '../../data.ts';
import { link, opener, type View } from '../address.ts';
import { stats } from '../cards.ts';
import { matcher } from '../controls.ts';
import { type Child, el, note, pagedList, panel, section, small } from '../dom.ts';
import type { Evidence } from '../drawer.ts';
import { screen } from '../rows.ts';
import { table } from '../table.ts';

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
  return some.length > 0 && section('Programs', panel(table(head, some, cellsOf, 15)));
}

export function hooksSection({ hooks }: AuditData, { tool, q }: View): Child {
  const matches = matcher(q);
  const some = hooks.filter(({ label, name, event }) => (!tool || label === tool) && matches(`${name} ${event}`));
  const head = ['Hook', 'Runs', 'Spoke', 'Cut by host', 'Characters delivered', 'Denials', 'Errors', 'Seconds'];
  const cellsOf = (hook: AuditedHook) => [
    [link({ tool: hook.label }, el('b', {}, hook.label)), el('span', { class: 'text' }, hook.event)],
    ...[hook.runs, hook.spoke, hook.cut].map(figure),
    hook.characters > 0 ? `${figure(hook.delivered)} of ${figure(hook.characters)}` : '0',
    [figure(hook.denials), hook.unexplained > 0 && small(`${hook.unexplained} with no reason`)],
    figure(hook.errors),
    figure(hook.milliseconds === null ? null : Math.round(hook.milliseconds / 100) / 10),
  ];
  return some.length > 0 && section('Hooks', panel(table(head, some, cellsOf, 15)));
}

function refusalEntry(refusal: Refusal): HTMLElement {
  const { message, count, sessions, guided, recovered, recovery, taughtBy } = refusal;
  return el(
    'li',
    { class: 'entry' },
    el('h3', {}, `${plural(count, 'time')} in ${plural(sessions, 'session')}`),
    screen(false, el('mark', {}, message)),
    el('p', {}, `${guided} carried a line.`, recovered !== null && ` After ${recovered}, the command then worked.`),
    recovery && el('p', {}, 'What worked most often: ', el('code', {}, recovery)),
    taughtBy && el('p', {}, 'The agent had read this use in ', el('code', {}, taughtBy)),
    note('The first is at ', el('span', { class: 'place' }, placeOf(refusal))),
  );
}

export function refusalsOf({ programs }: AuditData, name: string): Evidence | undefined {
  const program = programs.find((each) => each.name === name);
  return (
    program && {
      title: [el('code', {}, name), ` refused ${plural(refused(program), 'call')}`],
      body: pagedList('entries', program.refusals, 20, refusalEntry),
    }
  );
}

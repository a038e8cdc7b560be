import { clip, plural } from '../../../../lib/text/printable.ts';
import type { AuditSide } from '../../data.ts';
import { counted, link } from '../address.ts';
import { matcher } from '../controls.ts';
import { type Child, code, el, note, panel, section, small } from '../dom.ts';
import type { Evidence } from '../drawer.ts';
import { table } from '../table.ts';
import { rowEntries } from './entry.ts';
import { figure, type Scope } from './scope.ts';

type Program = AuditSide['programs'][number];
type Refusal = Program['refusals'][number];

const ABOUT =
  'A call is refused when the program or the shell will not take it as typed, and piped when its output went through a filter such as head.';
const HEAD = ['Program', 'Calls', 'Sessions', 'Failed', 'Refused', 'Help calls', 'Cut by host', 'Piped', 'With a line'];

export function refusalsLink({ name, refusals }: Program, { name: from }: Scope): Child {
  const count = refusals.reduce((sum, { rows }) => sum + rows.length, 0);
  return counted(count, { open: 'program', id: name, from }, figure(count));
}

export function programsSection(scope: Scope, query: string): Child {
  const matches = matcher(query);
  const some = scope.programs.filter(({ name }) => matches(name));
  const cellsOf = (program: Program) => [
    link({ tool: program.name }, el('b', {}, program.name)),
    ...[program.calls, program.sessions, program.failed].map(figure),
    refusalsLink(program, scope),
    ...[program.helpCalls, program.cut, program.piped, program.guided].map(figure),
  ];
  return some.length > 0 && section('Programs', note(ABOUT), panel(table(HEAD, some, cellsOf, 15)));
}

function recoveryOf({ recovered, count, recovery }: Refusal): Child {
  if (recovered === null) return 'not recorded';
  if (recovered === 0) return 'never recovered';
  return [`recovered ${recovered} of ${plural(count, 'time')}`, recovery && small('with ', code(clip(recovery, 100)))];
}

export function refusalsOf(scope: Scope, name: string): Evidence | undefined {
  const refusals = scope.programs.find((each) => each.name === name)?.refusals;
  if (!refusals) return undefined;
  // Two refusals may differ only in what their message leaves out.
  const kindOf = (refusal: Refusal) => `${refusals.indexOf(refusal) + 1}. ${refusal.message}`;
  const cellsOf = (refusal: Refusal) => [
    code(refusal.message),
    counted(refusal.rows.length, { open: 'program', id: name, from: scope.name, only: kindOf(refusal) }),
    String(refusal.sessions),
    String(refusal.guided),
    recoveryOf(refusal),
  ];
  return {
    title: ['The calls that ', code(name), ' refused'],
    noun: 'call',
    intro: table(['Refusal', 'Calls', 'Sessions', 'With a line', 'Afterwards'], refusals, cellsOf, 5),
    entries: refusals.flatMap((refusal) =>
      rowEntries(scope, refusal, 'refused').map((each) => ({ ...each, kind: kindOf(refusal) })),
    ),
  };
}

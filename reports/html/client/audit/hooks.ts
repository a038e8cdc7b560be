import type { FindingKind } from '../../../../analyzer/finding.ts';
import { type AuditSide, hookTool } from '../../data.ts';
import { counted, link } from '../address.ts';
import { matcher } from '../controls.ts';
import { type Child, code, el, note, panel, section, small } from '../dom.ts';
import type { Evidence } from '../drawer.ts';
import { table } from '../table.ts';
import { rowEntries } from './entry.ts';
import { figure, type Scope } from './scope.ts';

type Hook = AuditSide['hooks'][number];

const ABOUT =
  'A hook is a command that the agent product, its host, runs at an event. It spoke when it gave text for the model.';
const HEAD = ['Hook', 'Runs', 'Spoke', 'Cut by host', 'Characters delivered', 'Denials', 'Errors', 'Seconds'];

/** The runs of a hook that have rows, by the kind of finding that holds them. */
const TITLES: Partial<Record<FindingKind, string>> = {
  'hook-cut': 'Runs that the host cut',
  'unexplained-denial': 'Denials with no reason',
  'hook-error': 'Runs that failed',
};

export function hookEvidence(scope: Scope, kind: string, label: string): Evidence | undefined {
  const cards = scope.cards.filter((card) => card.kind === kind && card.tools.includes(hookTool(label)));
  const title = cards[0]?.kind && TITLES[cards[0].kind];
  const entries = cards.flatMap((card) => rowEntries(scope, card, card.kind));
  return title ? { title: [title, ': ', code(label)], noun: 'run', entries } : undefined;
}

export const seconds = (milliseconds: number | null): string =>
  figure(milliseconds === null ? null : Math.round(milliseconds / 100) / 10);

export function hooksSection(scope: Scope, query: string): Child {
  const matches = matcher(query);
  const some = scope.hooks.filter(({ name, event }) => matches(`${name} ${event}`));
  const cellsOf = (hook: Hook) => {
    // A finding may gather the runs of several events, and then opens more than this row counts.
    const linked = (open: FindingKind, count: number | null) =>
      count === hookEvidence(scope, open, hook.label)?.entries.length
        ? counted(count, { open, id: hook.label, from: scope.name }, figure(count))
        : figure(count);
    return [
      [
        link({ tool: hookTool(hook.label) }, el('b', {}, hook.label)),
        el('span', { class: 'text' }, hook.label === hook.event ? 'not named by the host' : hook.event),
      ],
      ...[hook.runs, hook.spoke].map(figure),
      linked('hook-cut', hook.cut),
      hook.characters > 0 ? `${figure(hook.delivered)} of ${figure(hook.characters)}` : '0',
      [
        figure(hook.denials),
        hook.unexplained > 0 && small(linked('unexplained-denial', hook.unexplained), ' with no reason'),
      ],
      linked('hook-error', hook.errors),
      seconds(hook.milliseconds),
    ];
  };
  return some.length > 0 && section('Hooks', note(ABOUT), panel(table(HEAD, some, cellsOf, 15)));
}

// The graded runs of a comparison.
import type { Grades } from '../../../../analyzer/compare/comparison.ts';
import type { Run } from '../../../../analyzer/compare/runs.ts';
import { percent, pointRange, points } from '../../../../analyzer/figures.ts';
import { groupBy } from '../../../../lib/text/lists.ts';
import { plural } from '../../../../lib/text/printable.ts';
import { sideTitle } from '../../summary.ts';
import { counted } from '../address.ts';
import { type Child, el, note, panel, section, small } from '../dom.ts';
import type { Entry, Evidence } from '../drawer.ts';
import { stats } from '../frame.ts';
import { entry, runHead, runKind } from '../rows.ts';
import { table } from '../table.ts';
import type { Scope } from './scope.ts';

const amount = (value: number | null) => value?.toLocaleString('en') ?? '–';
const gradedOf = (runs: Run[]) => runs.filter(({ succeeded }) => succeeded !== null);

/** A task may have no name, so the address marks it as one. */
const taskId = (task: string) => `task ${task}`;

function runEntry({ task, succeeded, tokens, model, files = [], outcome }: Run, scope: Scope): Entry {
  const draw = () => {
    const own = scope.showings.filter(({ file }) => files.includes(file));
    const sessions = [...groupBy(own, ({ session }) => session).keys()].map((session) => {
      const { length } = scope.showings.filter((showing) => showing.session === session);
      return [' ', scope.opener({ open: 'showings', id: `session ${session}` }, plural(length, 'showing'))];
    });
    return entry(
      runHead(succeeded, small([task, model].filter(Boolean).join(' · '))),
      [outcome, ...files].map((path) => path && el('p', { class: 'place' }, path)),
      tokens && note(`${amount(tokens.input)} input tokens, ${amount(tokens.output)} output tokens.`),
      sessions.length > 0 && el('p', {}, 'What it was shown:', sessions),
    );
  };
  return { kind: runKind(succeeded), draw };
}

export function runEvidence(scope: Scope, id: string, which: 'runs' | 'graded'): Evidence {
  const runs = (scope.runs ?? []).filter(({ task }) => !id || taskId(task) === id);
  return {
    title: `${which === 'graded' ? 'Graded runs' : 'Runs'}${id && ` of ${id}`}`,
    noun: 'run',
    share: which === 'graded' ? 'succeeded' : undefined,
    entries: (which === 'graded' ? gradedOf(runs) : runs).map((run) => runEntry(run, scope)),
  };
}

function rateIn({ runs = [] }: Scope, id: string) {
  const graded = gradedOf(runs).filter(({ task }) => !id || taskId(task) === id);
  const succeeded = graded.filter((run) => run.succeeded).length;
  return graded.length > 0 ? { text: `${succeeded} of ${graded.length}`, rate: succeeded / graded.length } : undefined;
}

function successLink(scope: Scope, id: string): Child {
  const success = rateIn(scope, id);
  return success ? scope.opener({ open: 'graded', id }, `${success.text} (${percent(success.rate)})`) : '–';
}

function taskTable(before: Scope, after: Scope): Child {
  const tasks = [...new Set([before, after].flatMap(({ runs = [] }) => runs.map(({ task }) => task)))].sort();
  return table(['Task', sideTitle(before), sideTitle(after), 'Change'], tasks, (task) => {
    const id = taskId(task);
    const [old, fresh] = [rateIn(before, id), rateIn(after, id)];
    const change = old && fresh ? `${points(fresh.rate - old.rate)} points` : small('on one side only');
    return [task || 'unnamed', successLink(before, id), successLink(after, id), change];
  });
}

export function outcomesSection(outcomes: Grades, before: Scope, after: Scope): HTMLElement {
  const { success } = outcomes;
  const sides = [
    { scope: before, ...outcomes.before },
    { scope: after, ...outcomes.after },
  ];
  const sureness = success?.interval ? `95% interval ${pointRange(success.interval)}` : 'too few runs for an interval';
  const figures = stats([
    ['Succeeded before', successLink(before, ''), before.label],
    ['Succeeded after', successLink(after, ''), after.label],
    success
      ? [
          'Change, task by task',
          `${points(success.difference)} points`,
          `${plural(success.tasks, 'task')}; ${sureness}`,
        ]
      : ['Change, task by task', '–', 'no task has a graded run on both sides'],
  ]);
  const costs = table(['Side', 'Runs', 'Input tokens', 'Output tokens'], sides, (side) => [
    sideTitle(side.scope),
    counted(side.scope.runs?.length ?? 0, { open: 'runs', from: side.scope.name }, String(side.runs)),
    amount(side.inputTokens),
    amount(side.outputTokens),
  ]);
  return section(
    'Outcomes',
    before.tool && note('An outcome is that of a whole run, whichever tool is picked.'),
    figures,
    before.runs && panel(el('h3', {}, 'By task'), taskTable(before, after)),
    panel(costs, note('Tokens are means for a run. Input includes cached tokens.')),
  );
}

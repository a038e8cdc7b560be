import { placeOf } from '../../../../analyzer/figures.ts';
import { DEFAULT_MAX_REPEAT } from '../../../../analyzer/findings/faults.ts';
import type { Showing } from '../../../../analyzer/showing.ts';
import { groupBy } from '../../../../lib/text/lists.ts';
import { clip, plural } from '../../../../lib/text/printable.ts';
import { region } from '../address.ts';
import { controls, matcher, searchBox } from '../controls.ts';
import { type Child, el, note, pagedList, panel, section, small, status } from '../dom.ts';
import { GLYPHS } from '../verdicts.ts';
import type { Scope } from './scope.ts';

const MAX_MARKS = 60;
const MAX_LANES = 8;

const longestRun = (some: Showing[]) => some.reduce((longest, { run }) => Math.max(longest, run), 0);

const worstFirst = (groups: Map<string, Showing[]>) =>
  [...groups.values()]
    .map((some) => ({ some, first: some[0] as Showing, longest: longestRun(some) }))
    .sort((a, b) => b.longest - a.longest || b.some.length - a.some.length);

/** One source's showings as runs. A source that prints several lines at once has several runs going. */
function runsOf(some: Showing[]): Showing[][] {
  const runs: Showing[][] = [];
  const open = new Map<string, Showing[]>();
  for (const showing of some) {
    const run = (showing.run > 1 && open.get(showing.text)) || [];
    if (run.push(showing) === 1) runs.push(run);
    open.set(showing.text, run);
  }
  return runs;
}

function markOf(showing: Showing, scope: Scope): HTMLElement {
  const mark = scope.opener({ open: 'showings', id: `row ${placeOf(showing)}` }, GLYPHS[showing.verdict]);
  mark.className = `mark ${showing.verdict}`;
  mark.ariaLabel = mark.title = `${showing.verdict}: ${clip(showing.text, 120)}`;
  mark.tabIndex = -1;
  return mark;
}

/** A lane is one stop for Tab, and the arrow keys move along it. */
function moveAlong(lane: HTMLElement): void {
  const marks = [...lane.querySelectorAll('a')];
  marks[0]?.removeAttribute('tabindex');
  lane.addEventListener('keydown', ({ key, target }) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (step) marks[marks.indexOf(target as HTMLAnchorElement) + step]?.focus();
  });
}

/** The first runs, and the longest wherever it lies. */
function lane(source: string, some: Showing[], scope: Scope): HTMLElement {
  const runs = runsOf(some);
  const longest = longestRun(some);
  const worst = runs.find((run) => longestRun(run) === longest);
  let drawn = 0;
  const frames = runs.map((run): Child => {
    if (drawn >= MAX_MARKS && run !== worst) return false;
    const marks = run.slice(0, MAX_MARKS).map((showing) => markOf(showing, scope));
    drawn += marks.length;
    const length = longestRun(run);
    const look = length > DEFAULT_MAX_REPEAT ? 'run long' : 'run';
    return length > 1 ? el('span', { class: look }, marks, el('b', {}, `${length} in a row`)) : marks;
  });
  const more = drawn < some.length && small(`${some.length - drawn} more`);
  const marks = el('div', { class: 'marks', role: 'toolbar', 'aria-label': `Showings from ${source}` }, frames, more);
  moveAlong(marks);
  return el('li', { class: 'lane' }, el('code', {}, source), marks);
}

function strip(first: Showing, some: Showing[], scope: Scope): HTMLElement {
  const name = scope.opener({ open: 'showings', id: `session ${first.session}` }, scope.nameOf(first));
  const sources = worstFirst(groupBy(some, ({ source, agent }) => `${source}\n${agent}`));
  return el(
    'li',
    {},
    el('h3', {}, name, ' ', small(plural(some.length, 'showing'))),
    pagedList('lanes', sources, MAX_LANES, (each) =>
      lane(`${each.first.source}${each.first.agent ? ' (subagent)' : ''}`, each.some, scope),
    ),
  );
}

export function sessionsSection(scope: Scope): HTMLElement {
  const all = worstFirst(groupBy(scope.showings, ({ session }) => session));
  const strips = region(['who'], ({ who }) => {
    const matches = matcher(who);
    const sessions = all.filter(({ first }) => matches(`${scope.nameOf(first)} ${first.session} ${first.file}`));
    return [
      status(`${sessions.length} of ${plural(all.length, 'session')}`),
      pagedList('strips', sessions, 5, ({ first, some }) => strip(first, some, scope)),
    ];
  });
  return section(
    'Sessions',
    note('Each mark is one showing, in order, and a frame is a run of the same line. The longest runs come first.'),
    panel(controls(searchBox('Search sessions', 'who', 'project, date, prompt or file')), strips),
  );
}

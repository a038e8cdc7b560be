import { groupBy } from '../../../text/lists.ts';
import { button, byId, el, GLYPHS, paged } from './dom.ts';
import { showEvidence } from './evidence.ts';
import { type Seen, showings } from './model.ts';

const MAX_MARKS = 120;
const MAX_LANES = 12;

const longestRun = (some: Seen[]) => some.reduce((longest, { run }) => Math.max(longest, run), 0);
const worstFirst = <K>(groups: Map<K, Seen[]>) =>
  [...groups].map(([name, some]) => ({ name, some, longest: longestRun(some) })).sort((a, b) => b.longest - a.longest);

/** One source's showings as runs. A source that prints several lines at once has several runs going. */
function runsOf(some: Seen[]): Seen[][] {
  const runs: Seen[][] = [];
  const open = new Map<string, Seen[]>();
  for (const seen of some) {
    const run = (seen.run > 1 && open.get(seen.text)) || [];
    if (run.push(seen) === 1) runs.push(run);
    open.set(seen.text, run);
  }
  return runs;
}

function lane(source: string, some: Seen[]): HTMLElement {
  const marks = el('div', { class: 'marks', role: 'toolbar', 'aria-label': `Showings from ${source}` });
  const runs = runsOf(some);
  const worst = longestRun(some);
  let drawn = 0;
  let worstDrawn = false;
  for (const run of runs) {
    const length = run.at(-1)?.run ?? 1;
    if (drawn >= MAX_MARKS && (worstDrawn || length < worst)) continue;
    worstDrawn ||= length === worst;
    const cells = run.slice(0, MAX_MARKS).map((seen) => {
      const label = `${seen.verdict}: ${seen.text}`;
      return button(
        { class: `mark ${seen.verdict}`, tabindex: '-1', 'aria-label': label, title: label },
        () => showEvidence(seen.line, seen),
        GLYPHS[seen.verdict],
      );
    });
    drawn += cells.length;
    marks.append(
      ...(length > 1
        ? [el('span', { class: length > 3 ? 'run long' : 'run' }, ...cells, el('b', {}, `${length} in a row`))]
        : cells),
    );
  }
  if (drawn < some.length) marks.append(el('span', { class: 'note' }, `${some.length - drawn} more`));
  marks.querySelector('button')?.setAttribute('tabindex', '0');
  // A lane is one stop for Tab, and the arrow keys move along it.
  marks.addEventListener('keydown', (event) => {
    const cells = [...marks.querySelectorAll('button')];
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) cells[cells.indexOf(event.target as HTMLButtonElement) + step]?.focus();
  });
  return el('div', { class: 'lane' }, el('code', {}, source), marks);
}

export function drawStrips(): void {
  paged(
    worstFirst(groupBy(showings, ({ timeline }) => timeline)),
    8,
    byId('strips'),
    byId('strip-more'),
    ({ name, some }) => {
      const [lanes, footer] = [el('div'), el('div')];
      paged(worstFirst(groupBy(some, ({ line }) => line.source)), MAX_LANES, lanes, footer, (source) =>
        lane(source.name, source.some),
      );
      return el(
        'div',
        { class: 'panel strip' },
        el('h3', {}, name, ' ', el('small', {}, `${some.length} ${some.length === 1 ? 'showing' : 'showings'}`)),
        lanes,
        footer,
      );
    },
  );
}

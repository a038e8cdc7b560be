import { clip, plural } from '../../../../lib/text/printable.ts';
import type { AnalysisData, LineCard } from '../../data.ts';
import { region, type View } from '../address.ts';
import { banner, cardList } from '../cards.ts';
import { type Choice, controls, picker } from '../controls.ts';
import { type Child, el, note, section, sentence, tag } from '../dom.ts';
import type { Evidence, Page } from '../drawer.ts';
import { comparison } from './compare.ts';
import { evidenceBody } from './evidence.ts';
import { headline } from './headline.ts';
import { itemsSection } from './items.ts';
import { linesSection } from './lines.ts';
import { ratesSection } from './rates.ts';
import { type Scope, scopesOf } from './scope.ts';
import { select } from './selection.ts';
import { sessionsSection } from './sessions.ts';

const NO_LINES =
  'Add `--hints` or `--marker` to measure other guidance. `nextline audit` shows where a line would have helped.';

const TERMS =
  'A line is advice on what to do next, and a showing is one time that it was printed. Each blue figure opens the rows that it counts.';

function toolPicker({ tools }: AnalysisData): Child {
  const choices = tools.map(
    ({ name, label, showings }): Choice => [name, `${clip(label, 60)} (${plural(showings, 'showing')})`],
  );
  return tools.length > 1 && controls(picker('Tool', 'tool', [['', 'all tools'], ...choices]));
}

function behind({ showings, calls }: LineCard): string {
  if (calls.length > 0) return `See the ${plural(calls.length, 'call')}`;
  return showings.length > 0 ? `See the ${plural(showings.length, 'showing')}` : '';
}

function sideView(scope: Scope, from: string, isChecked: boolean): Child {
  const cards = scope.cards.length > 0 && section('What to fix', cardList(scope.cards, behind, { from }));
  if (scope.lines.length === 0) return cards || banner({ tone: 'plain', lead: 'No line was found.', text: NO_LINES });
  const sound = 'No line repeats, is lost, is unsatisfiable or goes unused, as far as these sessions can tell.';
  return [
    headline(scope),
    note(TERMS),
    cards || (!isChecked && section('What to fix', banner({ tone: 'good', lead: 'Nothing to fix.', text: sound }))),
    linesSection(scope),
    itemsSection(scope),
    sessionsSection(scope),
    ratesSection(scope),
  ];
}

/** The page of `analyze`, `compare` and `check`. */
export function analysisPage(data: AnalysisData): Page {
  const { compared } = data;
  const after = scopesOf(data.after, compared ? 'after' : '');
  const before = compared ? scopesOf(compared.before, 'before') : after;
  const scopeOf = (side: string, tool: string) => (side === 'before' ? before : after)(tool);

  function evidenceOf({ open, id, from, tool }: View): Evidence | undefined {
    const scope = scopeOf(from, tool);
    const selection = select(scope, open, id);
    if (!selection) return undefined;
    const onBothSides = compared && [before, after].every((side) => select(side(tool), open, id)?.showings.length);
    const sides: Choice[] = [
      ['before', 'before'],
      ['after', 'after'],
    ];
    return {
      title: [compared && tag(from === 'before' ? 'Before' : 'After'), sentence(selection.title)],
      body: evidenceBody(selection, scope, onBothSides && picker('Side', 'from', sides)),
    };
  }

  const oneSide = region(['tool', 'side'], ({ tool, side }) => {
    const name = side === 'before' ? 'before' : 'after';
    const scope = scopeOf(side, tool);
    const read = compared && (name === 'before' ? compared.before : data.after).read;
    return [
      read && [el('h2', { class: 'side' }, `The ${name} side`), note(read)],
      tool && scope.lines.length === 0
        ? banner({ tone: 'plain', text: 'The tool that is picked printed no line in these sessions.' })
        : sideView(scope, compared ? name : '', data.checked),
    ];
  });
  const bothSides = compared && [
    region(['tool'], ({ tool }) => comparison(compared, { before: before(tool), after: after(tool) }, tool !== '')),
    el('hr'),
    controls(
      picker('Look closer at', 'side', [
        ['before', 'the before side'],
        ['', 'the after side'],
      ]),
    ),
  ];
  return { overview: [toolPicker(data), bothSides, oneSide], evidenceOf };
}

import type { FollowedFinding } from '../../../../analyzer/compare/audits.ts';
import { KINDS } from '../../../../analyzer/findings/kinds.ts';
import { plural } from '../../../../lib/text/printable.ts';
import { type AuditCard, SIDES, type SideName } from '../../data.ts';
import { inCode, sideTitle } from '../../summary.ts';
import { opener } from '../address.ts';
import { type CardView, claimOf, findingList } from '../cards.ts';
import { matcher } from '../controls.ts';
import { type Child, el, note, panel, section, sentence, small, status, tag } from '../dom.ts';
import type { Evidence } from '../drawer.ts';
import { banner } from '../frame.ts';
import { overTimeSection, type Seen, sessionShares, shareOverTime } from '../over-time.ts';
import { sideNamed } from '../sides.ts';
import { table } from '../table.ts';
import type { TimeAxis } from '../time.ts';
import { rowEntries } from './entry.ts';
import { cardsNamed, type Scope, sumOf } from './scope.ts';

type AxisOf = (by: string) => TimeAxis;

/** Each session in which the program ran, or with none each session, at its start. */
export const chancesIn = ({ sessions }: Scope, among: string | null): Seen[] =>
  sessions.flatMap(({ id, time, programs = [] }) => (!among || programs.includes(among) ? { session: id, time } : []));

const ofThose = (among: string | null) => (among ? `of those that ran ${inCode(among)}` : 'of all sessions');

function history({ id, among }: AuditCard, sides: Scope[], axis: TimeAxis): Child {
  // An audit that release 0.2 saved does not say which sessions had the chance.
  const knowsChances = sides.every(({ sessions }) => sessions.every(({ programs }) => programs));
  if (axis.names.length < 2 || !knowsChances) return false;
  const strands = sides.map((scope) => {
    const met = cardsNamed(scope, id).flatMap(scope.rowsOf);
    return { side: scope.name, shares: sessionShares(axis, met, chancesIn(scope, among), 'row') };
  });
  const target = { open: 'finding', id };
  return [
    el('h4', {}, sentence(`Sessions that met it, ${ofThose(among)}`)),
    shareOverTime({ name: 'Met in', unit: 'sessions', axis, strands, target, isSmall: true }),
  ];
}

const standing = ({ cards }: Scope) => cards.filter(({ aside }) => !aside);

export const everyFinding = (scope: Scope): Evidence => ({
  title: 'The rows of all findings',
  noun: 'row',
  entries: standing(scope).flatMap((card) =>
    rowEntries(scope, card, card.kind).map((each) => ({ ...each, kind: `${card.title}, ${card.id}` })),
  ),
});

/** Each side of a comparison has findings of its own, so their sum would not measure one thing. */
export function trendSection(scope: Scope, axisOf: AxisOf): Child {
  const cards = standing(scope);
  const among = cards.every((card) => card.among === scope.tool) ? scope.tool : null;
  const draw = (axis: TimeAxis) => {
    const shares = sessionShares(axis, cards.flatMap(scope.rowsOf), chancesIn(scope, among), 'row');
    const strands = [{ side: scope.name, shares }];
    return panel(
      el('h3', {}, sentence(`Sessions that met one of the findings below, ${ofThose(among)}`)),
      shareOverTime({ name: 'Met in', unit: 'sessions', axis, strands, target: { open: 'findings' }, isSmall: true }),
    );
  };
  return cards.length > 0 && overTimeSection(axisOf, draw);
}

function basisOf({ tool, basis, programs, hooks }: Scope) {
  const [program] = programs;
  if (!tool) return { ...basis, setAside: 0 };
  const seen = program
    ? { unit: 'call', count: program.calls, sessions: program.sessions }
    : {
        unit: 'hook run',
        count: sumOf(hooks, ({ runs }) => runs) ?? 0,
        sessions: Math.max(0, ...hooks.map(({ sessions }) => sessions)),
      };
  return { ...basis, ...seen, filtered: true, setAside: 0 };
}

export function findingsSection(scope: Scope, sides: Scope[], axisOf: AxisOf, query: string): HTMLElement {
  const matches = matcher(query);
  const cards = scope.cards.filter(({ id, title, message, fix }) => matches(`${id} ${title} ${message} ${fix}`));
  const view: CardView<AuditCard> = {
    from: scope.name,
    behind: ({ rows }) => plural(rows.length, 'row'),
    history: (card, by) => history(card, sides, axisOf(by)),
  };
  const [all, found] = [standing(scope).length, standing({ ...scope, cards }).length];
  const mayHaveMore =
    scope.programs[0]?.name === scope.tool && !scope.own.includes(scope.tool) && all < scope.cards.length;
  const none = query ? banner({ tone: 'plain', text: 'No finding has all of those words.' }) : undefined;
  return section(
    'What to fix',
    all > 0 && status(query ? `${found} of ${plural(all, 'finding')}` : plural(all, 'finding')),
    findingList(cards, view, basisOf(scope), none),
    mayHaveMore &&
      note(
        sentence(`Your own tools need less evidence. ${inCode(`--program ${scope.tool}`)} counts this one as yours.`),
      ),
  );
}

const TONES = { new: 'bad', more: 'bad', same: '', fewer: 'good', gone: 'good', unknown: '' };
const ABOUT_CHANGES =
  'Each side counts the sessions that met a finding, of those that could have. A change is unknown where there were too few chances to tell.';

/** What became of each finding of either side. */
export function changesSection(followed: FollowedFinding[], sides: Scope[]): HTMLElement {
  const rowsIn = (side: SideName, id: string) =>
    cardsNamed(sideNamed(sides, side), id).flatMap(({ rows }) => rows).length;
  const kept = followed.filter(({ id }) => SIDES.some((side) => rowsIn(side, id) > 0));
  const cellsOf = (finding: FollowedFinding) => [
    [tag(KINDS[finding.kind].title), ' ', sentence(claimOf(finding))],
    el('span', { class: `tag ${TONES[finding.change]}` }, finding.change),
    ...SIDES.map((from) => {
      const rows = rowsIn(from, finding.id);
      const { sessions, of } = finding[from];
      const way = rows > 0 && small(opener({ open: 'finding', id: finding.id, from }, plural(rows, 'row')));
      return [`${sessions} of ${plural(of, 'session')}`, way];
    }),
  ];
  return section(
    'Before and after',
    note(ABOUT_CHANGES),
    panel(
      kept.length > 0
        ? table(['Finding', 'Change', ...sides.map(sideTitle)], kept, cellsOf)
        : note('Neither side has a finding to follow.'),
    ),
  );
}

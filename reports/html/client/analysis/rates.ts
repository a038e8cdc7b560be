import type { Dimension, Group } from '../../../../analyzer/analysis.ts';
import { fraction, ordinal, REPEAT_CAUTION, range, rateOf } from '../../../../analyzer/figures.ts';
import { sessionsIn } from '../../../../analyzer/findings/list.ts';
import { breakdown, byShowingNumber } from '../../../../analyzer/findings/tally.ts';
import { counted } from '../address.ts';
import { rateChart } from '../charts/rates.ts';
import { type Child, el, note, panel, section } from '../dom.ts';
import { asTable, KEY_TO_RATES } from '../over-time.ts';
import { table } from '../table.ts';
import { baseRateLink, followedLink } from './figures.ts';
import type { Scope } from './scope.ts';

const intervalCell = ({ compliance, interval }: Group) => (compliance.of > 0 ? range(interval) : '–');

function breakdownPanel(scope: Scope, by: Dimension): HTMLElement {
  const nameOf = (name: string) => {
    const showing = by === 'session' && scope.showings.find(({ session }) => session === name);
    return showing ? scope.nameOf(showing) : name;
  };
  // The channels share their sessions, so their shares of a session add up, as in the terminal.
  const allSessions = by === 'channel' ? sessionsIn(scope.showings) : undefined;
  const perSession = allSessions ? `Per session, of all ${allSessions}` : 'Per session';
  const head = ['Name', 'Showings', 'Sessions', perSession, 'Repeats', 'Followed', '95% interval', 'Base rate'];
  const figures = table(head, breakdown(scope.showings, by), (group) => {
    const { name, showings, sessions, repeats = 0 } = group;
    const id = `${by} ${name}`;
    return [
      nameOf(name),
      scope.opener({ open: 'showings', id }, String(showings)),
      String(sessions),
      (showings / (allSessions ?? sessions)).toFixed(1),
      counted(repeats, { open: 'repeats', id, only: 'repeated', from: scope.name }),
      followedLink(group, id, scope),
      intervalCell(group),
      baseRateLink(group, id, scope),
    ];
  });
  return panel(el('h3', {}, `By ${by}`), figures);
}

/** Does a line wear off, as it is shown again? */
function numberPanel(scope: Scope): HTMLElement {
  const groups = byShowingNumber(scope.showings);
  const last = groups.at(-1)?.name ?? '';
  // A filter by date can leave a number out, which is then a gap.
  const names = [...Array.from({ length: Number.parseInt(last, 10) - 1 }, (_, at) => String(at + 1)), last];
  const points = names.map((name) => {
    const { compliance, interval = null } = groups.find((group) => group.name === name) ?? {};
    if (!compliance?.of) return undefined;
    const text = `${fraction(compliance)} followed\n95% interval: ${range(interval)}`;
    const target = { open: 'judged', id: `number ${name}`, from: scope.name };
    return { rate: rateOf(compliance), interval, weight: compliance.of, text, target };
  });
  const name = 'Compliance by showing number';
  const cellsOf = (group: Group) => [
    ordinal(group.name),
    followedLink(group, `number ${group.name}`, scope),
    intervalCell(group),
  ];
  return panel(
    el('h3', {}, name),
    rateChart({ name, labels: names.map(ordinal), series: [{ name, tone: 'accent', points }] }),
    note(`${KEY_TO_RATES} ${REPEAT_CAUTION}`),
    asTable(() => table(['Showing', 'Followed', '95% interval'], groups, cellsOf)),
  );
}

export function ratesSection(scope: Scope, breakdowns: Dimension[]): Child {
  const dimensions = [...new Set<Dimension>(['channel', ...breakdowns])];
  return section(
    'Compliance',
    numberPanel(scope),
    dimensions.map((by) => breakdownPanel(scope, by)),
  );
}

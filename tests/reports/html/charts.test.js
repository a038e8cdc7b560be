import { expect, test } from 'vitest';
import { BEFORE, cli, folder } from '../../support/files.js';
import { sessions } from '../../support/session.js';
import { HISTORY } from './history.js';
import {
  chartOf,
  choose,
  clickPoint,
  drawn,
  inBrowser,
  open,
  overflow,
  PHONE,
  part,
  pick,
  places,
  texts,
} from './pages.js';

const percentOf = (count, of) => 100 * (count / of);

inBrowser('the charts', () => {
  test('compliance and repeats are drawn by default, with the figures of --by week, and gaps as gaps', async () => {
    const page = await open(['analyze', '.'], HISTORY);
    const weeks = JSON.parse(cli(['analyze', '.', '--by', 'week', '--json'], { cwd: folder(HISTORY) }).stdout)
      .breakdowns.week;
    const withGaps = ([a, b, c, d, e]) => [a, b, null, c, d, null, e];
    const followed = await drawn(chartOf(page, 'Followed by week'));
    expect(followed).toEqual({
      labels: ['2 Mar', '9 Mar', '16 Mar', '23 Mar', '30 Mar', '6 Apr', '13 Apr'],
      series: [
        withGaps(weeks.map(({ compliance }) => percentOf(compliance.followed, compliance.of))),
        withGaps(weeks.map(({ interval }) => interval && [100 * interval.low, 100 * interval.high])),
      ],
    });
    expect(followed.series[1].map(Boolean)).toEqual([true, true, false, true, true, false, false]);
    const [repeats] = (await drawn(chartOf(page, 'Repeated by week'))).series;
    expect(repeats).toEqual(withGaps(weeks.map((week) => percentOf(week.repeats, week.showings))));
  });

  test('the period can be chosen, starts as --by says, and covers the whole range', async () => {
    const page = await open(['analyze', '.', '--by', 'month'], HISTORY);
    expect((await drawn(chartOf(page, 'Followed by month'))).labels).toEqual(['Mar 2026', 'Apr 2026']);
    await choose(page, 'By', 'day');
    const { labels } = await drawn(chartOf(page.locator('.card').first(), 'by day'));
    expect([labels.length, labels[0], labels.at(-1)]).toEqual([43, '3 Mar', '14 Apr']);
  });

  test('one day has no change over time to show', async () => {
    const page = await open(['analyze', BEFORE]);
    expect([await part(page, 'Over time').count(), await page.locator('.card canvas').count()]).toEqual([0, 0]);
  });

  test('they follow the tool, a point opens its rows, and its table leads there by the keyboard', async () => {
    const page = await open(['analyze', '.'], HISTORY);
    await pick(page, 'desk');
    const chart = chartOf(page, 'Followed by week');
    expect((await drawn(chart)).series[0]).toEqual([100, 100, null, 100, 100, null, 100]);
    await clickPoint(chart, 0, 6);
    const rows = await places(page);
    expect(rows).toEqual([expect.stringMatching(/^2026-04-14-0/), expect.stringMatching(/^2026-04-14-1/)]);
    await page.keyboard.press('Escape');
    await page.getByText('As a table').first().press('Enter');
    await part(page, 'Over time').getByRole('row', { name: 'week of 13 Apr 2026' }).getByRole('link').press('Enter');
    expect(await places(page)).toEqual(rows);
  });

  test('among points that crowd each other, a click opens the nearest', async () => {
    const days = ['2026-01-01', '2026-05-01', '2026-05-02', '2026-05-03'];
    const page = await open(
      ['analyze', '.', '--by', 'day'],
      Object.assign({}, ...days.map((day) => sessions(1, () => true, { day }))),
    );
    await clickPoint(chartOf(page, 'Followed by day'), 0, 121);
    expect(await texts(page, 'dialog h2 .tag')).toEqual(['2 May 2026']);
  });

  test('by showing number, a point that rests on more is larger', async () => {
    const page = await open(['analyze', '.'], HISTORY);
    const radii = await chartOf(page, 'by showing number').evaluate(({ chart }) => chart.data.datasets[0].pointRadius);
    expect(radii[0]).toBeGreaterThan(2 * radii[3]);
  });

  test("a line's verdicts are bars, each of which opens its showings", async () => {
    const page = await open(
      ['analyze', '.'],
      sessions(7, (at) => at < 2),
    );
    const chart = chartOf(page, 'Verdicts of each line');
    expect(await drawn(chart)).toEqual({ labels: ['reel dev: reel strip'], series: [[2], [5]] });
    await clickPoint(chart, 1, 0);
    expect(await texts(page, 'dialog .came')).toEqual(Array(5).fill('ignored'));
  });

  test('they and the page follow the theme, which stays through a reload', async () => {
    const page = await open(['analyze', '.'], HISTORY, { colorScheme: 'dark' });
    const colours = () =>
      chartOf(page, 'Followed').evaluate(({ chart }) => [
        getComputedStyle(document.body).backgroundColor,
        chart.data.datasets[0].borderColor,
      ]);
    expect(await colours()).toEqual(['rgb(20, 22, 26)', 'rgb(109, 179, 245)']);
    await page.getByRole('button', { name: 'Light or dark' }).click();
    const light = ['rgb(246, 246, 243)', 'rgb(11, 99, 182)'];
    expect(await colours()).toEqual(light);
    await page.reload();
    expect(await colours()).toEqual(light);
  });

  test('they shrink with the window', async () => {
    const page = await open(['analyze', '.'], HISTORY);
    await page.setViewportSize(PHONE.viewport);
    await expect.poll(() => overflow(page), { timeout: 20_000 }).toBe(0);
  });
});

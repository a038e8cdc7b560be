import { expect, test } from 'vitest';
import { trialPage } from '../../../reports/html/trial.ts';
import { trialResult } from './history.js';
import { chartOf, clickPoint, drawn, follow, inBrowser, openHtml, overflow, PHONE, part, texts } from './pages.js';

const openTrial = (options) => openHtml(trialPage(trialResult()), options);

inBrowser('the page of a trial', () => {
  test('worse lies to the left, whether more or less of a measure is better', async () => {
    const page = await openTrial();
    const bandOf = async (measure) => (await drawn(chartOf(page, `effect on ${measure}`))).series[1][0].map(Math.sign);
    expect([await bandOf('success'), await bandOf('calls')]).toEqual([
      [1, 1],
      [-1, -1],
    ]);
    expect(new Set(await bandOf('time'))).toEqual(new Set([-1, 1]));
  });

  test('a decisive result says so, and other measures are only seen', async () => {
    const page = await openTrial();
    expect(await texts(page, '.banner b')).toEqual(['told against silent: better.']);
    const conclusions = await texts(part(page, 'Effects'), 'td:last-child');
    expect(conclusions).toEqual(expect.arrayContaining(['better, decisively', 'worse, but not weighed']));
    expect(await page.locator('main').innerText()).not.toContain('leans');
  });

  test("on a phone, an axis's labels keep apart", async () => {
    const page = await openTrial(PHONE);
    const axes = await page.locator('canvas').evaluateAll((all) =>
      all.map(({ chart: { ctx, scales } }) => {
        ctx.font = '12px system-ui, sans-serif';
        const [left, middle, right] = scales.x.ticks.map(({ label }) => ctx.measureText(label).width);
        const hasRoom = Math.max(left, right) + middle < scales.x.width / 2;
        return [scales.x.ticks.map(({ label }) => label).join(' '), hasRoom];
      }),
    );
    expect(axes).toEqual(Array(4).fill(['← worse 0 better →', true]));
    expect(await overflow(page)).toBe(0);
  });

  test("a figure opens its runs, and a failed one shows its check's output as text", async () => {
    const page = await openTrial(PHONE);
    await follow(part(page, 'By task').getByRole('row', { name: 'brew' }), '2 of 8');
    expect(await texts(page, 'dialog h3 code')).toEqual(Array.from({ length: 8 }, (_, at) => `silent/brew-${at + 1}`));
    expect(await texts(page, 'dialog .screen')).toEqual(Array(6).fill('expected <b>fine</b> flour in brew'));
    expect(await overflow(page)).toBe(0);
  });

  test('a dot opens the runs of its variant and of the control, and a lost try its reason', async () => {
    const page = await openTrial();
    await clickPoint(chartOf(page, 'effect on calls'), 0, 0);
    expect(await texts(page, 'dialog option')).toEqual(['all (32)', 'silent (16)', 'told (16)']);
    await page.keyboard.press('Escape');
    await follow(page, '1 lost try');
    expect(await texts(page, 'dialog .screen')).toEqual(['overloaded']);
  });
});

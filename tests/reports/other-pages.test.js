import { expect, test } from 'vitest';
import { summariseTrial } from '../../analyzer/trial/summarise.ts';
import { trialPage } from '../../reports/html/trial.ts';
import { fails, prompt, read, run, session } from '../support/session.js';
import { choose, follow, inBrowser, open, openHtml, overflow, PHONE, part, texts } from './pages.js';

const taught = [
  prompt('List the reels'),
  read('/p/docs/REELS.md', 'Always run `reel list --plain`.'),
  fails('reel list --plain', 1, 'Error: unknown flag: --plain'),
  run('reel list'),
  fails('clip tag --every', 2, "error: unknown option '--every'"),
  run('clip tag --all'),
];
const HISTORY = Object.fromEntries([...'abc'].map((id) => [`${id}.jsonl`, session(taught, { id })]));

inBrowser('the page of an audit', () => {
  test('a finding opens its rows: what taught the call, the refusal, and what then worked', async () => {
    const page = await open(['audit', '.'], HISTORY, PHONE);
    expect(await overflow(page)).toBe(0);
    await follow(page.locator('.card', { hasText: '--plain' }), 'See the 3 rows');
    await page.reload();
    const first = page.locator('.entry').first();
    expect(await page.locator('.entry').count()).toBe(3);
    expect(await first.innerText()).toMatch(/List the reels.*REELS\.md.*\$ reel list --plain.*unknown flag: --plain/s);
    expect(await texts(first, '.key .text')).toEqual(['reel list']);
    expect(await overflow(page)).toBe(0);
  });

  test('findings, figures and the table follow the program that is picked', async () => {
    const page = await open(['audit', '.'], HISTORY);
    expect(await page.locator('.card').count()).toBe(2);
    await choose(page, 'Tool', 'clip');
    expect(await texts(page, '.claim')).toEqual([expect.stringContaining('--every')]);
    expect(await texts(part(page, 'Programs'), 'tbody th')).toEqual(['clip']);
    expect(await texts(page, '.stats b')).toEqual(['6', '3', '3', '0']);
    await follow(page.locator('.stats'), '3');
    expect(await texts(page, 'dialog h3')).toEqual(["unknown option '--every'"]);
    expect(await texts(page, 'dialog .place')).toEqual(['a.jsonl:8', 'b.jsonl:8', 'c.jsonl:8']);
  });
});

function trial() {
  const design = { measure: 'success', tasks: ['grind', 'brew'], variants: ['silent', 'told'], runs: 8 };
  const runOf = (variant, task, number) => ({
    variant,
    task,
    run: number,
    transcript: `out/${variant}/${task}-${number}/transcript.jsonl`,
    succeeded: variant === 'told' || number < 3,
    timedOut: false,
    showings: 0,
    compliance: { followed: 0, of: 0 },
    repeats: 0,
    calls: 4 + (number % 3),
    declined: 0,
    tokens: null,
    seconds: 10 + number,
  });
  const runs = design.variants.flatMap((variant) =>
    design.tasks.flatMap((task) => Array.from({ length: 8 }, (_, at) => runOf(variant, task, at + 1))),
  );
  return trialPage(summariseTrial(design, runs));
}

inBrowser('the page of a trial', () => {
  test('an interval is drawn clear of zero where the runs can tell, and across it where they cannot', async () => {
    const page = await openHtml(trial());
    const isClear = async (measure) => {
      const chart = part(page, 'Effects').locator('.panel', { hasText: measure });
      const [band, zero] = await Promise.all(['.whisker', '.zero'].map((name) => chart.locator(name).boundingBox()));
      return band.x > zero.x || band.x + band.width < zero.x;
    };
    expect(await texts(page, '.banner b')).toEqual(['told against silent: better.']);
    expect([await isClear('success'), await isClear('calls')]).toEqual([true, false]);
  });

  test('a figure opens the runs behind it, also on a phone', async () => {
    const page = await openHtml(trial(), PHONE);
    expect(await overflow(page)).toBe(0);
    await follow(part(page, 'By task: success').getByRole('row', { name: 'brew' }), '2 of 8');
    expect(await texts(page, 'dialog th b')).toEqual(Array.from({ length: 8 }, (_, at) => `silent/brew-${at + 1}`));
    expect(await page.locator('dialog').getByText('✓ yes').count()).toBe(2);
  });
});

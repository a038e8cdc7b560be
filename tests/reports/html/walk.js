// Opens every linked figure and every point of a page, and holds each number against the entries that it opens.

/** Runs in the browser. It reads only what a reader sees. */
async function openEverything() {
  const dialog = document.querySelector('dialog');
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const tick = () => new Promise((resolve) => setTimeout(resolve));
  const showAll = (root) => {
    for (let more = all(root, '.more button'); more.length > 0; more = all(root, '.more button')) more[0].click();
  };
  const main = document.querySelector('main');
  for (let folded = [main]; folded.length > 0; folded = all(main, 'details:not([open])')) {
    for (const details of folded) details.open = true;
    while (all(main, 'details[open] > summary:last-child').length > 0) await tick();
    showAll(main);
  }
  await tick();

  const found = new Map();
  function record(text) {
    const key = `${text} ${location.hash}`;
    if (!found.has(key)) {
      showAll(dialog);
      const entries = all(dialog, '.entry').map((entry) => ({
        came: entry.querySelector('.came')?.textContent,
        file: entry.querySelector('.place')?.textContent.replace(/:\d+$/, ''),
        score: entry.querySelector('.scores .key dd')?.textContent,
      }));
      found.set(key, { text, address: location.hash, entries });
      for (const link of all(dialog, 'table a')) follow(link);
    }
  }
  function follow(link) {
    link.click();
    record(link.textContent);
  }
  for (const link of all(main, 'a[href*="open="]')) follow(link);
  for (const { chart } of all(main, 'canvas')) {
    const { onClick, plugins } = chart.config.options;
    for (const [datasetIndex, { data }] of chart.data.datasets.entries()) {
      for (const index of data.keys()) {
        const [text] = plugins.tooltip.callbacks.label({ datasetIndex, dataIndex: index }) ?? [];
        const before = location.hash;
        if (text) onClick(null, [{ datasetIndex, index }]);
        // A point that counts nothing opens nothing.
        if (location.hash !== before) record(`point: ${text}`);
      }
    }
  }
  dialog.querySelector('header button').click();
  return [...found.values()];
}

/** What the first number of "2 of 8" counts, by the kind of evidence. */
const COUNTED = {
  judged: 'followed',
  'base-rate': 'done',
  repeats: 'repeated',
  graded: 'succeeded',
  success: 'succeeded',
};
const MEANS = ['compliance', 'repeats', 'calls', 'tokens', 'time'];

const numberIn = (text) => Number(/[\d.]+/.exec(text.replaceAll(',', ''))?.[0]);

/** The number that the figure states, and the one that its entries give. Undefined for a link that states none. */
function numbersOf({ text, address, entries }, isTrial) {
  const { open, only } = Object.fromEntries(new URLSearchParams(address.slice(1)));
  const words = text.replace(/^point: |^See the /, '');
  const part = entries.filter(({ came }) => came === COUNTED[open]).length;
  if (isTrial && MEANS.includes(open)) {
    const scores = entries.map(({ score }) => numberIn(score.replace(/.*\(/, '')));
    return [Math.round(numberIn(words)), Math.round(scores.reduce((sum, score) => sum + score) / scores.length)];
  }
  if (/^\d+%$/.test(words)) return [numberIn(words), Math.round((100 * part) / entries.length)];
  if (/^\d+ of \d+ sessions/.test(words)) return [numberIn(words), new Set(entries.map(({ file }) => file)).size];
  const [share] = /^\d+ of \d+/.exec(words) ?? [];
  if (share && open !== 'repeat') return [share, `${part} of ${entries.length}`];
  if (!/^[\d,]+(?: [a-z]|$)/.test(words)) return undefined;
  const ofKind = entries.filter(({ came }) => !only || came === undefined || came === only);
  return [[numberIn(words), numberIn(words)].join(), [ofKind.length, entries.length].join()];
}

/** The kinds of evidence whose numbers were held against entries, and a sentence for each figure that is not true. */
export async function walk(page) {
  const isTrial = (await page.title()).includes('trial');
  const figures = await page.evaluate(openEverything);
  const kinds = new Set();
  const faults = figures.flatMap((figure) => {
    const { text, address, entries } = figure;
    if (entries.length === 0) return `"${text}" opens nothing at ${address}`;
    const [stated, counted] = numbersOf(figure, isTrial) ?? [];
    if (stated !== undefined) kinds.add(new URLSearchParams(address.slice(1)).get('open'));
    return stated === counted ? [] : `"${text}" opens ${counted} at ${address}`;
  });
  return { figures: figures.length, kinds: [...kinds].sort(), faults };
}

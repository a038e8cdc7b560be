// Makes the manual's pictures from the project's own samples. It needs Chromium, as the page's tests do.
import { analyze, audit, auditPage, htmlReport } from '../dist/index.js';
import { launch } from '../tests/support/browser.js';

const report = htmlReport(await analyze(['transcripts/review-before'], { evidence: true }));
const audited = auditPage(await audit(['examples/audit']));

/** A picture ends below the element that `until` selects. Its `link` is followed first. */
const PICTURES = [
  { name: 'report', html: report, until: '.cards' },
  { name: 'evidence', html: report, link: 'See the 6 calls', until: '.entry' },
  { name: 'audit', html: audited, until: '.card:nth-child(2)' },
];
const WIDTH = 1000;
const MARGIN = 10;

const browser = await launch();
for (const { name, html, link, until } of PICTURES) {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 1200 } });
  await page.route('**/*', (route) => route.fulfill({ contentType: 'text/html', body: html }));
  await page.goto('file:///report.html');
  if (link) await page.getByRole('link', { name: link }).click();
  await page.mouse.move(0, 0);
  const { y, height } = await page.locator(until).first().boundingBox();
  await page.screenshot({ path: `docs/${name}.png`, clip: { x: 0, y: 0, width: WIDTH, height: y + height + MARGIN } });
}
await browser.close();

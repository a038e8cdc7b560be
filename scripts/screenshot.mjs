// Makes docs/report.png from the sample transcripts. It needs Chromium, as the page's tests do.
import { analyze, htmlReport } from '../dist/index.js';
import { launch } from '../tests/support/browser.js';

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1180, height: 800 } });
await page.setContent(htmlReport(await analyze(['transcripts/review-before'])));
await page.screenshot({ path: 'docs/report.png', fullPage: true });
await browser.close();

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packageFile } from '../../lib/files/package-file.ts';
import { safeJson } from '../json.ts';
import { escapeMarkup } from '../markup.ts';
import type { PageData } from './data.ts';

/** What a viewer that runs no script can still read. */
function withoutScript(data: PageData): string {
  const { title, summary, filters, banners } = data;
  const cards = data.kind === 'trial' ? [] : (data.sides.at(-1)?.cards ?? []);
  const rows = [
    ...summary,
    ...filters.map((filter) => `Filtered: ${filter}.`),
    ...banners.map(({ lead = '', text }) => `${lead} ${text}`),
    ...cards.flatMap(({ message, fix, aside }) => (aside ? [] : `${message} Fix: ${fix}`)),
    'The figures and their evidence need JavaScript.',
  ];
  return `<h1>${escapeMarkup(title)}</h1>${rows.map((row) => `<p>${escapeMarkup(row)}</p>`).join('')}`;
}

/** One self-contained page. Its policy lets only its own script run, and lets nothing be fetched. */
export function documentOf(data: PageData): string {
  const script = readFileSync(packageFile('dist/page.js'), 'utf8');
  const digest = createHash('sha256').update(script).digest('base64');
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${digest}'">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<title>nextline ${escapeMarkup(data.title)}</title><style>${readFileSync(packageFile('dist/page.css'), 'utf8')}</style></head>
<body><noscript>${withoutScript(data)}</noscript>
<script id="data" type="application/json">${safeJson(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script></body></html>
`;
}

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Analysis } from '../../analyzer/analysis.ts';
import { placeOf } from '../../analyzer/figures.ts';
import { packageFile } from '../../files/package-file.ts';
import { safeJson } from '../json.ts';
import { escapeMarkup } from '../markup.ts';
import { REPEAT_CAUTION, rehearsalNote, whatWasRead } from '../phrases.ts';
import type { Reporter } from '../reporter.ts';
import { channelSection, extraSections, numberSection } from '../sections.ts';
import { pageData } from './data.ts';
import { chart, code, comparisonPart, findingsPart, folded, gatePart, headlinePart, table } from './parts.ts';

function figures(analysis: Analysis): string {
  if (analysis.lines.length === 0) return '';
  const extras = extraSections(analysis).map(
    (section) => `<section><h2>${section.title}</h2><div class="panel">${table(section)}</div></section>`,
  );
  return `${headlinePart(analysis)}
<section id="lines"><h2>Verdicts by line</h2>
<div class="panel"><ul class="legend" id="legend"></ul>
<div class="filters"><label>Filter <input id="filter" type="search" placeholder="text, source or id"></label>
<label>Verdict <select id="verdict"><option value="">any</option></select></label>
<label>Channel <select id="channel"><option value="">any</option><option>verb</option><option>hook</option></select></label>
<span id="matches" class="note" role="status"></span></div>
<table class="lines"><thead><tr id="line-head"></tr></thead><tbody id="line-rows"></tbody></table><div id="line-more"></div></div></section>
<section id="sessions"><h2>Sessions</h2>
<p class="note">Each mark is one showing, in order, and a frame is a run of the same line. The longest runs come first.</p>
<div id="strips"></div><div id="strip-more"></div></section>
<div class="pair"><section id="numbers"><h2>By showing number</h2><div class="panel">
${chart('chart-numbers', 'Compliance by showing number. The figures are in the table below.')}<p class="note">${REPEAT_CAUTION}</p>
${folded('Figures', table({ ...numberSection(analysis), note: undefined }))}</div></section>
<section id="channels"><h2>By channel</h2><div class="panel">
${chart('chart-channels', 'Showings per session for each channel. The figures are in the table below.')}${table(channelSection(analysis))}</div></section></div>
${extras.join('')}`;
}

/** One self-contained page. Its policy lets only its own script run, and lets nothing be fetched. */
export const htmlReport: Reporter = (analysis, { compared, checked } = {}) => {
  const script = readFileSync(packageFile('dist/page.js'), 'utf8');
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`;
  const rehearsal = rehearsalNote(analysis);
  const problems = [...(compared?.before.problems ?? []), ...analysis.problems];
  const problemItems = problems
    .slice(0, 200)
    .map((problem) => `<li>${code(placeOf(problem))} ${escapeMarkup(problem.message)}</li>`);
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<title>nextline report</title><style>${readFileSync(packageFile('dist/page.css'), 'utf8')}</style></head>
<body><header><div><h1><span>next:</span>line report</h1><p class="note">${compared ? `Before: ${escapeMarkup(whatWasRead(compared.before))}<br>After: ` : ''}${escapeMarkup(whatWasRead(analysis))}</p></div>
<button type="button" id="theme">Light or dark</button></header>
<main>${rehearsal ? `<p class="banner">${rehearsal}</p>` : ''}
${compared ? comparisonPart(compared.comparison) : ''}
${checked ? gatePart(checked) : findingsPart(analysis, compared ? 'What is left to fix' : 'What to fix')}
${figures(analysis)}
${problems.length > 0 ? `<section><h2>Problems in the input: ${problems.length}</h2><ul class="panel problems">${problemItems.join('')}</ul></section>` : ''}
<noscript><p class="banner">The lines, sessions and charts need JavaScript.</p></noscript></main>
<dialog id="evidence" aria-labelledby="evidence-title"></dialog>
<script id="data" type="application/json">${safeJson(pageData(analysis, compared?.comparison)).replaceAll('<', '\\u003c')}</script>
<script>${script}</script></body></html>
`;
};

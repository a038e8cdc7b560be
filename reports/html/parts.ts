// The parts of the page that need no script. Every text passes through escapeMarkup on its way in.
import type { Analysis } from '../../analyzer/analysis.ts';
import type { Comparison } from '../../analyzer/compare/comparison.ts';
import { countOf, percent, placeOf, rateOf, repeatOf } from '../../analyzer/figures.ts';
import { findingsOf } from '../../analyzer/findings/findings.ts';
import { gateSummary } from '../../analyzer/gate/check.ts';
import type { Place } from '../../analyzer/showing.ts';
import { comparisonSection } from '../compare-section.ts';
import { escapeMarkup } from '../markup.ts';
import { range, unjudged } from '../phrases.ts';
import type { Extras } from '../reporter.ts';
import type { Section } from '../sections.ts';

const MAX_CARDS = 6;
const MAX_ROWS = 500;

export const code = (text: string): string => `<code>${escapeMarkup(text)}</code>`;
const sentence = (text: string) =>
  text
    .split('`')
    .map((part, at) => (at % 2 === 1 ? code(part) : escapeMarkup(part)))
    .join('');
export const folded = (title: string, body: string): string =>
  `<details><summary>${escapeMarkup(title)}</summary>${body}</details>`;
export const chart = (id: string, label: string): string =>
  `<div class="chart"><canvas id="${id}" role="img" aria-label="${label}"></canvas></div>`;

export function table({ title, head, rows, note }: Section): string {
  const cell = (text: string) => escapeMarkup(text).replaceAll('-&gt;', '→');
  const body = rows
    .slice(0, MAX_ROWS)
    .map(
      ([name = '', ...cells]) =>
        `<tr><th scope="row">${escapeMarkup(name)}</th>${cells.map((text) => `<td>${cell(text)}</td>`).join('')}</tr>`,
    );
  const more = rows.length > MAX_ROWS ? `And ${rows.length - MAX_ROWS} more: see the JSON report. ` : '';
  return `<div class="scroll" tabindex="0" role="region" aria-label="${escapeMarkup(title)}"><table class="figures"><thead><tr>${head.map((name) => `<th scope="col">${name}</th>`).join('')}</tr></thead><tbody>${body.join('')}</tbody></table></div>${note || more ? `<p class="note">${more}${escapeMarkup(note ?? '')}</p>` : ''}`;
}

function card(label: string, words: string, id: string, text: string, fix: string, place: Place): string {
  const button = id === 'overall' ? '' : `<button type="button" data-line="${escapeMarkup(id)}">Evidence</button>`;
  return `<li class="card"><span class="tag">${escapeMarkup(label.replaceAll('-', ' '))}</span><p class="claim">${sentence(words)}</p><p class="quote">${escapeMarkup(text)}</p><p><b>Try:</b> ${escapeMarkup(fix)}</p><p class="where">${button}<span>${escapeMarkup(placeOf(place))}</span></p></li>`;
}

function cards(items: string[]): string {
  const list = (some: string[]) => `<ol class="cards">${some.join('')}</ol>`;
  const rest = items.slice(MAX_CARDS, MAX_ROWS);
  return list(items.slice(0, MAX_CARDS)) + (rest.length > 0 ? folded(`${rest.length} more`, list(rest)) : '');
}

export function findingsPart(analysis: Analysis, title: string): string {
  const items = findingsOf(analysis).map(({ kind, sentence: words, line, fix, place }) =>
    card(kind, words, line.id, line.text, fix, place),
  );
  const none =
    analysis.lines.length > 0
      ? '<p class="banner good">✓ Nothing to fix: no line repeats, is lost or is unsatisfiable.</p>'
      : '<p class="banner">No line was found. Try --hints or --marker.</p>';
  return `<section id="fix"><h2>${title}</h2>${items.length > 0 ? cards(items) : none}</section>`;
}

export function gatePart({ gate, accept }: NonNullable<Extras['checked']>): string {
  const broken = gate.outcomes
    .filter(({ status }) => status !== 'passed')
    .sort((a, b) => Number(b.status === 'failed') - Number(a.status === 'failed'));
  const items = broken.map(({ status, rule, message, line, text, fix, place }) =>
    card(`${status}: ${rule}`, message, line, text, fix, place),
  );
  return `<section id="fix"><h2>What to fix</h2><p class="banner ${gate.passed ? 'good">✓' : 'bad">✕'} ${gateSummary(gate)}</p>${cards(items)}${gate.notes.map((note) => `<p class="note">${sentence(note)}</p>`).join('')}${!gate.passed && accept ? `<p class="note">To accept these as they are: ${code(accept)}</p>` : ''}</section>`;
}

export function comparisonPart(comparison: Comparison): string {
  const { verdict, reasons, changes } = comparison;
  const look = verdict === 'better' ? 'good">✓' : verdict === 'worse' ? 'bad">✕' : '">?';
  const items = changes.slice(0, MAX_ROWS).map(({ kind, source, before, after }) => {
    const old = before ? `<del>− ${escapeMarkup(before.text)}</del>` : '';
    return `<li><span class="tag">${kind}</span> ${code(source)}${old}${after ? `<ins>+ ${escapeMarkup(after.text)}</ins>` : ''}</li>`;
  });
  return `<section id="compared"><h2>Before and after</h2><p class="banner ${look} <b>Verdict: ${verdict}.</b> ${reasons.map(sentence).join(' ')}</p><div class="panel">${table(comparisonSection(comparison))}</div><div class="pair"><div class="panel"><h3>Longest run of one line</h3>${chart('chart-compared', 'The longest run of one line for each source, before and after')}</div><div class="panel"><h3>Lines that changed</h3>${items.length > 0 ? `<ul class="changes">${items.join('')}</ul>` : '<p class="note">Both sides have the same lines.</p>'}</div></div></section>`;
}

export function headlinePart({ totals, lines }: Analysis): string {
  const own = lines.filter((line) => !line.boilerplate);
  const [worst] = own
    .filter(({ repeat }) => repeat.count > 1)
    .sort((a, b) => b.repeat.longestRun - a.repeat.longestRun);
  const rate = (counts: typeof totals.compliance) => (counts.of > 0 ? percent(rateOf(counts)) : '–');
  const stats = [
    ['Followed', rate(totals.compliance), `${countOf(totals.compliance)}; 95% interval: ${range(totals.interval)}`],
    ['Without the line', rate(totals.baseRate), `${countOf(totals.baseRate)} like windows`],
    ['Worst repeat', worst ? repeatOf(worst.repeat) : '–', worst?.source ?? 'no line repeats'],
    ['Not judged', String(totals.showings - totals.compliance.of), unjudged(totals)],
  ];
  return `<dl class="stats">${stats.map(([name, value, detail = '']) => `<div><dt>${name}</dt><dd><b>${escapeMarkup(value ?? '')}</b>${escapeMarkup(detail)}</dd></div>`).join('')}</dl>`;
}

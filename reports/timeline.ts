import { findLines } from '../analyzer/lines/find.ts';
import { isObject } from '../lib/files/json.ts';
import { mask } from '../lib/text/mask.ts';
import { oneLine, plural, printable, withoutColour } from '../lib/text/printable.ts';
import type { TimelineEntry, TimelineEvent } from '../vendors/timeline.ts';
import { safeJson } from './json.ts';
import type { Screen } from './terminal/screen.ts';

function clean(value: unknown): unknown {
  if (typeof value === 'string') return mask(withoutColour(value));
  if (Array.isArray(value)) return value.map(clean);
  return isObject(value) ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, clean(each)])) : value;
}

/** One row of a timeline file, which `analyze` reads back. */
export const timelineRow = (entry: TimelineEntry): string => `${safeJson(clean(entry))}\n`;

function summary(event: TimelineEvent): [kind: string, text: string] {
  if (event.type === 'prompt') return ['prompt', event.text];
  if (event.type === 'notice') return [event.kind, event.loaded?.path ?? ''];
  if (event.type === 'usage') return ['tokens', `${event.input} in, ${event.output} out`];
  if (event.type === 'hook-run') return ['hook ran', `${event.event}: ${event.outcome} ${event.by ?? ''}`];
  if (event.type === 'call') {
    return event.tool === 'shell'
      ? ['run', event.command]
      : [event.tool, `${event.name} ${'paths' in event ? event.paths.join(' ') : ''}`];
  }
  const rows = printable(event.text)
    .split('\n')
    .filter((row) => row.trim());
  const text = `${rows.length > 1 ? `(${plural(rows.length, 'row')}) ` : ''}${rows[0] ?? ''}`;
  if (event.type === 'hook') return ['hook', `${event.event}: ${event.text ? text : '(not delivered)'}`];
  return [event.status && event.status !== 'ok' ? event.status : 'result', text];
}

/** An entry for a person: one row, and below it whatever in an output stands behind a marker. */
export function timelineText(entry: TimelineEntry, screen: Screen): string {
  if (entry.type === 'timeline') {
    return `${screen.paint('bold', screen.fit(mask(`${entry.host} session ${entry.session ?? ''} ${entry.cwd ?? ''}`), screen.width))}\n`;
  }
  const [kind, text] = summary(entry);
  const lead = `${String(entry.row).padStart(5)}  ${entry.agent ? `[${oneLine(entry.agent).slice(-6)}] ` : ''}${kind.padEnd(8)} `;
  const cut = (words: string) => screen.fit(mask(oneLine(words.slice(0, 5000))), screen.width - lead.length);
  const marked = entry.type === 'result' || entry.type === 'hook' ? findLines(entry.text || (entry.full ?? '')) : [];
  const body = entry.type === 'call' || entry.type === 'prompt' ? cut(text) : screen.paint('dim', cut(text));
  const below = marked.map((line) => `${' '.repeat(lead.length)}${screen.paint('cyan', cut(`next: ${line.text}`))}`);
  return `${[(lead + body).trimEnd(), ...below].join('\n')}\n`;
}

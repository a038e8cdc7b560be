import { placeOf } from '../../analyzer/figures.ts';
import { gateSummary, type Outcome } from '../../analyzer/gate/check.ts';
import { clip, printable } from '../../lib/text/printable.ts';
import { code, folded, limited, MAX_ITEMS, sentence } from '../markdown-parts.ts';
import { published } from '../share.ts';
import { type Checked, excusedIn, having, lineOf, waysToAccept } from './checked.ts';

/** With the limit on items, these keep a report within a comment. */
const MAX_DIFF = 30_000;
const MAX_DIFF_ROW = 500;

function item(outcome: Outcome): string {
  const { message, place, fix } = outcome;
  const line = lineOf(outcome);
  return `- ${sentence(message)}\n  ${line ? `${code(line)} at` : 'At'} ${code(placeOf(place), 300)}\n  Try: ${fix}`;
}

/** One block for all scenarios. Its fence is longer than any in it, so that its text stays text. */
function diffBlock(failed: Outcome[]): string {
  const rows = failed.flatMap(({ diff = [] }) => diff).map((row) => clip(printable(row), MAX_DIFF_ROW));
  if (rows.length === 0) return '';
  const whole = `${rows.join('\n')}\n`;
  const shown = whole.slice(0, whole.lastIndexOf('\n', MAX_DIFF) + 1);
  const fence = '`'.repeat(Math.max(2, ...(shown.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}diff\n${shown}${fence}${shown === whole ? '' : '\n\nThe log of the job has the rest.'}`;
}

/** What the pull request's comment and the step summary say. */
export function gateMarkdown(given: Checked): string {
  const checked = published(given);
  const { gate } = checked;
  const [failed, excused] = [having(gate, 'failed'), excusedIn(gate)];
  const ways = Object.values(waysToAccept(checked)).map((way) => way && `${way.sentence} ${code(way.command, 2000)}`);
  return [
    `## nextline: ${gateSummary(gate)}`,
    limited(failed.map(item), MAX_ITEMS),
    diffBlock(failed),
    ...ways,
    ...gate.notes.slice(0, MAX_ITEMS).map(sentence),
    excused.length > 0 && folded('Known, exempt and dismissed', limited(excused.map(item), MAX_ITEMS)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

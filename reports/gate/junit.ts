import { check, type Outcome } from '../../analyzer/gate/check.ts';
import { entryKey } from '../../analyzer/gate/known.ts';
import { clip, oneLine } from '../../lib/text/printable.ts';
import { escapeMarkup } from '../markup.ts';
import type { Reporter } from '../reporter.ts';
import { type Checked, failureDetail } from './checked.ts';

function testCase(outcome: Outcome, checked: Checked): string {
  const { rule, line, source, text, status, message, place, scenario } = outcome;
  const name = escapeMarkup(`${rule}: ${clip(oneLine(text), 100)} [${entryKey(line, scenario)}]`);
  const open = `    <testcase classname="${escapeMarkup(source)}" name="${name}" file="${escapeMarkup(place.file)}" line="${place.row}"`;
  if (status === 'passed') return `${open}/>`;
  const inner =
    status === 'failed'
      ? `<failure type="${rule}" message="${escapeMarkup(message)}">${escapeMarkup(failureDetail(outcome, checked))}</failure>`
      : `<skipped message="${escapeMarkup(message)}"/>`;
  return `${open}>\n      ${inner}\n    </testcase>`;
}

/** One test case for each rule and line. A fault that is excused is a skipped case. */
export const junitReport: Reporter = (analysis, { checked = { gate: check(analysis) } } = {}) => {
  const { outcomes, notes } = checked.gate;
  const count = (...statuses: string[]) => outcomes.filter(({ status }) => statuses.includes(status)).length;
  const counts = `tests="${outcomes.length}" failures="${count('failed')}" errors="0"`;
  const output = notes.join('\n');
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="nextline" ${counts}>`,
    `  <testsuite name="nextline check" ${counts} skipped="${count('known', 'exempt', 'dismissed')}">`,
    ...outcomes.map((outcome) => testCase(outcome, checked)),
    ...(output ? [`    <system-out>${escapeMarkup(output)}</system-out>`] : []),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
};

import { check, failureDetail, type Outcome } from '../analyzer/gate/check.ts';
import { clip, oneLine } from '../lib/text/printable.ts';
import { escapeMarkup } from './markup.ts';
import { rehearsalNote } from './phrases.ts';
import type { Reporter } from './reporter.ts';

function testCase(outcome: Outcome, accept: string | undefined): string {
  const { rule, line, source, text, status, message, place } = outcome;
  const name = escapeMarkup(`${rule}: ${clip(oneLine(text), 100)} [${line}]`);
  const open = `    <testcase classname="${escapeMarkup(source)}" name="${name}" file="${escapeMarkup(place.file)}" line="${place.row}"`;
  if (status === 'passed') return `${open}/>`;
  const inner =
    status === 'failed'
      ? `<failure type="${rule}" message="${escapeMarkup(message)}">${escapeMarkup(failureDetail(outcome, accept))}</failure>`
      : `<skipped message="${escapeMarkup(message)}"/>`;
  return `${open}>\n      ${inner}\n    </testcase>`;
}

/** One test case for each rule and line. Known offenders and exemptions are skipped cases. */
export const junitReport: Reporter = (analysis, { checked = { gate: check(analysis) } } = {}) => {
  const { outcomes, notes } = checked.gate;
  const count = (...statuses: string[]) => outcomes.filter(({ status }) => statuses.includes(status)).length;
  const counts = `tests="${outcomes.length}" failures="${count('failed')}" errors="0"`;
  const output = [rehearsalNote(analysis) ?? [], notes].flat().join('\n');
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="nextline" ${counts}>`,
    `  <testsuite name="nextline check" ${counts} skipped="${count('known', 'exempt')}">`,
    ...outcomes.map((outcome) => testCase(outcome, checked.accept)),
    ...(output ? [`    <system-out>${escapeMarkup(output)}</system-out>`] : []),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
};

import type { Analysis } from '../../analyzer/analysis.ts';
import { currentAnalysis } from '../../analyzer/compare/upgrade.ts';
import { basisOf, noFindings } from '../no-findings.ts';
import { rehearsalNote, whatWasRead } from '../phrases.ts';
import { setAsideSection, shownFinding } from './finding.ts';
import { lineTables } from './line-tables.ts';
import { aheadNote, filterNote, leftOutNote, setAsideNote } from './notes.ts';
import { notesOf, type Report } from './report.ts';

const MEANING =
  'A line is "next:", "next step:" or "next steps:" at the start of a row that a command or hook printed.';

function otherWays({ settings }: Analysis, filtered: boolean): string[] {
  return [
    ...(filtered ? ['Drop --since, --until or --source, which narrowed this run.'] : []),
    ...(settings.hints ? [] : ['Add --hints to measure other guidance, such as "hint:" or "Run `x`".']),
    'If your tool words its advice another way, name its marker: --marker "then:".',
    'To see what the agent was shown, give one transcript to `nextline timeline`.',
  ];
}

export function reportOfAnalysis(given: Analysis): Report {
  const analysis = currentAnalysis(given);
  const { totals, settings, findings = [], setAside, leftOut, problems, skipped } = analysis;
  const basis = basisOf(analysis);
  const hasLines = totals.showings > 0;
  return {
    title: 'nextline analyze',
    summary: [whatWasRead(analysis), filterNote(settings) ?? [], hasLines ? [] : MEANING].flat(),
    warning: rehearsalNote(analysis),
    findings: findings.map(shownFinding),
    ...(hasLines ? { none: noFindings(basis) } : { advice: otherWays(analysis, basis.filtered) }),
    notes: notesOf(
      { text: aheadNote(totals) },
      { text: setAsideNote(setAside), list: setAsideSection(setAside) },
      { text: leftOutNote(leftOut), more: '`nextline explain --left-out` shows them.' },
    ),
    sections: lineTables(analysis),
    problems,
    skipped,
  };
}

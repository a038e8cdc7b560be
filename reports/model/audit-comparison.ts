import type { Audit } from '../../analyzer/audit/result.ts';
import { CHANGES, type FollowedFinding, type Met } from '../../analyzer/compare/audits.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { plural } from '../../lib/text/printable.ts';
import type { ComparedAudit } from '../reporter.ts';
import type { Section } from '../sections.ts';
import { filterWords } from './notes.ts';
import { notesOf, type Report } from './report.ts';

const TITLES: Record<FollowedFinding['change'], string> = {
  new: 'New',
  more: 'Met more often',
  same: 'About the same',
  fewer: 'Met less often',
  gone: 'Gone',
  unknown: 'Unknown: too little to tell',
};

const PARTIAL = 'was saved by release 0.2, which left out much that it saw. So a finding that it lacks is unknown.';

const metBy = ({ sessions, of }: Met) => (of > 0 ? `${sessions} of ${of}` : 'no chance');

function sideSummary(label: string, { totals, settings }: Audit): string {
  const filters = filterWords(settings);
  return `${label}: ${plural(totals.calls, 'call')} in ${plural(totals.sessions, 'session')}${filters && ` (${filters})`}.`;
}

const changeSection = (change: FollowedFinding['change'], findings: FollowedFinding[]): Section => ({
  title: TITLES[change],
  head: ['id', 'finding', 'before', 'after'],
  rows: findings.map(({ id, message, before, after }) => [id, message, metBy(before), metBy(after)]),
  texts: 2,
  stacked: true,
  limit: 5,
});

export function reportOfAuditComparison(after: Audit, { before, comparison }: ComparedAudit): Report {
  const { findings, dismissed } = comparison;
  const byChange = groupBy(findings, ({ change }) => change);
  const changes = CHANGES.flatMap((change) => {
    const some = byChange.get(change);
    return some ? { change, some } : [];
  });
  const counts = changes.map(({ change, some }) => `${some.length} ${change}`).join(', ');
  const overall =
    findings.length > 0
      ? `${plural(findings.length, 'finding')}: ${counts}. Each side counts the sessions that met it, of those that could have.`
      : 'Neither side has a finding, so there is none to follow.';
  // Both sides of a split read the same files, and meet the same problems.
  const problems = new Map([...before.problems, ...after.problems].map((each) => [JSON.stringify(each), each]));
  return {
    title: 'nextline compare --audit',
    summary: [sideSummary('Before', before), sideSummary('After', after)],
    findings: [],
    notes: notesOf(
      { text: overall },
      { text: before.partial && `The before side ${PARTIAL}` },
      { text: after.partial && `The after side ${PARTIAL}` },
      { text: dismissed.length > 0 ? `Left out: ${dismissed.length} dismissed in the config.` : undefined },
    ),
    sections: changes.map(({ change, some }) => changeSection(change, some)),
    problems: [...problems.values()],
    skipped: [...new Set([...before.skipped, ...after.skipped])],
  };
}

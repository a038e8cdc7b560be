// What a person or an agent sets by hand. Each returns the sentence to print.
import { mask } from '../../lib/text/mask.ts';
import { clip, oneLine, plural } from '../../lib/text/printable.ts';
import { UserError } from '../../lib/text/user-error.ts';
import { isAttested } from '../board/attest.ts';
import { allSubjects } from '../flow/subjects.ts';
import { cliOf, type Project } from '../project.ts';
import { StateBranch } from './branch.ts';
import { type Answer, addRecord, holdsIn, type Records, readRecords, unreleased } from './records.ts';

/** A shell takes `#12` for a comment, so a bare number means it too, unless a subject has that name. */
const itemOf = (project: Project, given: string | undefined) =>
  given && /^\d+$/.test(given) && !allSubjects(project).includes(given) ? `#${given}` : given;

/** A person at a terminal has no session whose start and stop would bring the state branch up to date. */
function shared(project: Project, decide: () => string): string {
  const name = project.config.state?.branch;
  if (!name) return decide();
  const branch = new StateBranch(project, name);
  branch.pull();
  const said = decide();
  return branch.push() ? said : `${said} The branch ${name} does not have this yet. A session's next stop tries again.`;
}

export function hold(project: Project, reason: string, given: string | undefined): string {
  const item = itemOf(project, given);
  if (!oneLine(reason)) throw new UserError('A hold needs a reason, such as: nextline hold "release freeze".');
  return shared(project, () => {
    addRecord(project, { kind: 'hold', item: item ?? null, reason: mask(oneLine(reason)) });
    return `${item ?? 'The board'} is on hold until \`${cliOf(project)} release\`.`;
  });
}

export function release(project: Project, given: string | undefined): string {
  const item = itemOf(project, given);
  return shared(project, () => {
    const ended = unreleased(readRecords(project)).filter((each) => item === undefined || each.item === item);
    if (ended.length === 0) return item === undefined ? 'Nothing is on hold.' : `${item} has no hold of its own.`;
    addRecord(project, { kind: 'release', item: item ?? null, ends: ended.map(({ time }) => time) });
    return `Released ${plural(holdsIn(ended).length, 'hold')}.`;
  });
}

export function mark(project: Project, name: 'watch'): string {
  addRecord(project, { kind: 'mark', name });
  return 'Marked a watch pass.';
}

export function closeDay(project: Project, reopen: boolean): string {
  const until = new Date();
  if (!reopen) until.setHours(24, 0, 0, 0);
  addRecord(project, { kind: 'day', closedUntil: until.toISOString() });
  return reopen ? 'The day is open again.' : 'The day is closed: there are no reminders until midnight.';
}

function decision({ approved, answer }: Answer, word: string): string {
  if (approved === null) return `answered: ${answer}`;
  return approved ? word : `not ${word}`;
}

function summary(record: Records[number]): string {
  const answered = 'answer' in record ? `${record.question} -> ${record.answer}` : '';
  switch (record.kind) {
    case 'prompt':
      return answered;
    case 'ruling':
      return `#${record.pr} at ${record.commit.slice(0, 7)}: ${decision(record, 'approved')}`;
    case 'exception':
      return `${record.item}/${record.check} at ${record.commit.slice(0, 7)}: ${decision(record, 'waived')}`;
    case 'plan':
      return `${record.item}: ${decision(record, 'approved')}`;
    case 'subagent': {
      const tokens = record.tokens ? `${record.tokens.input} tokens in, ${record.tokens.output} out` : 'tokens unknown';
      return `${record.agentType}: confidence ${record.confidence ?? 'not stated'}, ${tokens}`;
    }
    case 'verdict':
      return `${record.result} at ${record.commit.slice(0, 7)}, ${isAttested(record) ? `hash ${record.hash.slice(0, 12)}` : 'void: edited since'}`;
    case 'hold':
      return `${record.item ?? 'the board'}: ${record.reason}`;
    case 'release':
      return record.item ?? 'every hold';
    case 'mark':
      return record.name;
    case 'day':
      return `closed until ${record.closedUntil}`;
  }
}

/** A review is stored under the name of its first row. */
const labelOf = ({ kind }: Records[number]) => (kind === 'verdict' ? 'review' : kind);

export const recordsText = (records: Records): string =>
  records
    .map(
      (record) =>
        `${record.time.slice(0, 16)}  ${labelOf(record).padEnd(9)}  ${clip(oneLine(summary(record) ?? ''), 160)}`,
    )
    .join('\n') || 'There are no records.';

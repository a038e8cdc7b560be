import { nodeCrypto } from '../../lib/files/on-demand.ts';
import { git, headCommit } from '../git.ts';
import { ofKind, type Records, type ReviewRecord } from '../state/records.ts';

const sha256 = (text: string) => nodeCrypto().createHash('sha256').update(text).digest('hex');

type Attested = Pick<ReviewRecord, 'result' | 'commit' | 'text' | 'changes'>;

export const hashOf = ({ result, commit, text, changes }: Attested): string =>
  sha256(JSON.stringify([result, commit, text, changes]));

export const isAttested = (record: ReviewRecord): boolean => record.hash === hashOf(record);

/** A hash of what this working tree has changed since `commit`. One that is on another commit has no say. */
export function changesOn(root: string, commit: string): string | undefined {
  if (headCommit(root) !== commit) return undefined;
  const diff = git(root, ['diff-index', '--patch', '--binary', 'HEAD']);
  return diff ? sha256(diff) : '';
}

/** What the last review of a commit found. A pass is void once its record, or the code under it, has been edited. */
export function reviewAt(root: string, records: Records, commit: string): 'pass' | 'fail' | 'void' | undefined {
  const last = ofKind(records, 'verdict').findLast((record) => record.commit === commit);
  if (last?.result !== 'pass') return last?.result;
  return isAttested(last) && (changesOn(root, commit) ?? last.changes) === last.changes ? 'pass' : 'void';
}

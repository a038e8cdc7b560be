// The records that age does not end, because to forget one would undo a decision.
import { holdsIn, isHoldOrRelease, ofKind, type Records } from './records.ts';

const OWNERS = ['ruling', 'exception', 'plan'];

/** Each lasting record is of one of these kinds. */
export const LASTING_KINDS = ['hold', 'release', 'verdict', ...OWNERS];

/**
 * Tells which of these records last: the owner's decisions, the reviews of a commit that has failed one, and standing holds.
 * Where records are shared, so do ended holds and their releases, which other clones must learn of.
 */
export function lastingAmong(records: Records, areShared: boolean): (record: Records[number]) => boolean {
  const standing = new Set(holdsIn(records).map(({ time }) => time));
  const failed = new Set(ofKind(records, 'verdict').flatMap(({ result, commit }) => (result === 'fail' ? commit : [])));
  return (record) => {
    if (isHoldOrRelease(record)) return areShared || standing.has(record.time);
    return record.kind === 'verdict' ? failed.has(record.commit) : OWNERS.includes(record.kind);
  };
}

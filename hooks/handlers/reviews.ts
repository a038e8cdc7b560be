import { settingsOf } from '../../config/settings.ts';
import { changesOn, hashOf } from '../board/attest.ts';
import { git } from '../git.ts';
import type { Project } from '../project.ts';
import { addRecord } from '../state/records.ts';
import { capped } from '../state/trace.ts';
import type { Handler } from './handler.ts';
import { type Review, readReview, statesResult } from './review-text.ts';

export const REVIEW_FORM = `verdict: pass or fail
commit: the hash that was reviewed
confidence: high, medium or low
findings: none, or a list with rows such as
- blocker src/file.ts:12 what is wrong
- minor src/file.ts:40 what could be better`;

/** The review in a report, with its commit in full. Undefined if the subagent was no reviewer. */
function reviewOf({ config, root, top }: Project, agentType: string, report: string): Review | undefined {
  const settings = settingsOf(config.verdicts);
  if (!settings || !(settings.agents?.includes(agentType) ?? (/review/i.test(agentType) || statesResult(report))))
    return undefined;
  const review = readReview(report);
  if (!review.commit || !top) return review;
  const commit = git(root, ['rev-parse', '--verify', '-q', `${review.commit}^{commit}`]);
  return commit
    ? { ...review, commit }
    : { ...review, faults: [...review.faults, `${review.commit} is no commit of this repository`] };
}

export const lintReview: Handler<'subagentReport'> = (event, { project, session }) => {
  if (!project.config.verdicts || event.again) return undefined;
  // Where the host does not say whose report it is, it is that of the subagent that started last.
  const started = event.agent ? undefined : session.unfinished().findLast(({ agentType }) => agentType);
  const faults = reviewOf(project, event.agentType ?? started?.agentType ?? '', event.message)?.faults ?? [];
  if (faults.length === 0 || !session.once(`verdict ${event.agent ?? started?.time}`)) return undefined;
  return {
    refuse: `The review is malformed: ${faults.slice(0, 8).join('; ')}. Give your report again, ending in this form:\n${REVIEW_FORM}`,
  };
};

export const attestReview: Handler<'subagentStop'> = ({ agent, agentType = '', message }, { project }) => {
  const { result, commit, faults } = reviewOf(project, agentType, message) ?? {};
  if (!result || !commit || faults?.length) return undefined;
  const attested = { result, commit, text: capped(message), changes: changesOn(project.root, commit) ?? '' };
  addRecord(project, { kind: 'verdict', agent, ...attested, hash: hashOf(attested) });
  return undefined;
};

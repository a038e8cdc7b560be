import { mask, maskedStart } from '../../lib/text/mask.ts';
import { oneLine, plural } from '../../lib/text/printable.ts';
import { causeOf } from '../../lib/text/user-error.ts';
import { flowStep, stagesOf } from '../flow/step.ts';
import { subjectsInProgress } from '../flow/subjects.ts';
import { headCommit } from '../git.ts';
import type { Project } from '../project.ts';
import { holdsIn, ofKind, type Records, readRecords } from '../state/records.ts';
import { fingerprint } from '../state/store.ts';
import { deadlineOf, freshOrStale, type Reading } from './cached.ts';
import { type Board, type Gap, gapId, gapLine, isActionable } from './gap.ts';
import { GitHub, type PullRequest } from './github.ts';
import { type Item, isAbout, itemGap, readItems } from './items.ts';
import { pullRequestGaps, pullRequestSettings } from './pull-request-gaps.ts';

/** A step command's steps have no names, so each is known by its line. */
function stepGaps(project: Project, name: string): Gap[] {
  try {
    const { why, next } = flowStep(project, name);
    const gap = { item: name || 'repository', check: `step-${fingerprint(next ?? '')}` };
    return next ? [{ ...gap, text: why ? `${why}; ${next}` : next, state: 'actionable' }] : [];
  } catch (error) {
    return [{ item: 'step', check: 'read', text: causeOf(error), state: 'waiting', waitsOn: 'source' }];
  }
}

/** A stage that comes after a wait cannot be worked on yet, so it waits too. */
export function flowGaps(project: Project): Gap[] {
  if (project.config.step) return subjectsInProgress(project).flatMap((name) => stepGaps(project, name));
  if (!project.config.stages?.length) return [];
  return subjectsInProgress(project).flatMap((name) => {
    let waitsOn: string | null = null;
    return stagesOf(project, name).flatMap((status): Gap[] => {
      if (status.state === 'done') return [];
      waitsOn = status.waitsOn ?? waitsOn;
      const gap = { item: name || 'repository', check: status.stage };
      if (waitsOn) return [{ ...gap, text: `${status.why}; waits on ${waitsOn}`, state: 'waiting', waitsOn: 'stage' }];
      return [{ ...gap, text: `${status.why}; ${status.next}`, state: 'actionable' }];
    });
  });
}

function readPullRequests(project: Project, items: Item[], author: string) {
  return freshOrStale(project, 'pull-requests', () => {
    const github = new GitHub(project.root, deadlineOf(project));
    const open = github.open(author);
    const allLinked = items.every((item) => item.pr || item.waitsOn || open.some((pr) => isAbout(pr, item)));
    return { open, merged: allLinked ? [] : github.merged(author) };
  });
}

export const commitOf = (project: Project, gap: Gap): string | undefined => gap.commit ?? headCommit(project.root);

/** The flow's lines are the project's own words. What other sources say may be of any length, or hold a credential. */
const masked = (gap: Gap): Gap => ({ ...gap, text: maskedStart(oneLine(gap.text), 400) });

/** Takes out what the owner has waived, and turns what is on hold into waits. */
function withDecisions(project: Project, records: Records, gaps: Gap[]): Gap[] {
  const holds = holdsIn(records);
  const waived = (gap: Gap) =>
    ofKind(records, 'exception').findLast(
      (each) => gapId(each) === gapId(gap) && each.commit === commitOf(project, gap),
    )?.approved;
  const held = (gap: Gap) => isActionable(gap) && holds.some(({ item }) => item === null || item === gap.item);
  return [
    ...gaps
      .filter((gap) => !waived(gap))
      .map((gap): Gap => (held(gap) ? { ...gap, state: 'waiting', waitsOn: 'hold' } : gap)),
    ...holds.map(
      ({ item, reason }): Gap => ({
        item: item ?? 'board',
        check: 'hold',
        text: reason,
        state: 'waiting',
        waitsOn: 'hold',
      }),
    ),
  ];
}

/** One pull request's gaps, with any hold that covers it. */
export function gapsOf(project: Project, pr: PullRequest): Gap[] {
  const records = readRecords(project);
  const gaps = withDecisions(project, records, pullRequestGaps(project, records, pr).map(masked));
  return gaps.filter(({ item }) => item === 'board' || item === `#${pr.number}`);
}

/** Every gap, the actionable ones first. */
export function readBoard(project: Project): Board {
  const records = readRecords(project);
  const gaps: Gap[] = [];
  const notes: string[] = [];
  const take = <Data>(item: string, { data, trouble }: Reading<Data>) => {
    if (trouble && data) notes.push(mask(`${item} are ${trouble}`));
    else if (trouble) gaps.push({ item, check: 'read', text: trouble, state: 'waiting', waitsOn: 'source' });
    return data;
  };
  const items = take('items', readItems(project)) ?? [];
  const settings = pullRequestSettings(project);
  const prs = settings && take('pull-requests', readPullRequests(project, items, settings.author ?? '@me'));
  for (const pr of prs?.open ?? []) gaps.push(...pullRequestGaps(project, records, pr));
  for (const item of items) {
    const gap = itemGap(item, prs && [...prs.open, ...prs.merged], records);
    // While gh cannot be read, nobody knows whether an item has a pull request.
    if (gap) gaps.push(settings && !prs && isActionable(gap) ? { ...gap, state: 'waiting', waitsOn: 'source' } : gap);
  }
  const decided = withDecisions(project, records, [...flowGaps(project), ...gaps.map(masked)]);
  return { gaps: [...decided.filter(isActionable), ...decided.filter((gap) => !isActionable(gap))], notes };
}

/** A heading, and then one line for each gap. */
export function boardLines({ gaps, notes }: Board): string[] {
  const actionable = gaps.filter(isActionable).length;
  const heading =
    gaps.length > 0
      ? `The board has ${plural(gaps.length, 'gap')}: ${actionable} actionable, ${gaps.length - actionable} waiting.`
      : 'The board is empty.';
  return [[heading, ...notes.map((note) => `Note: ${note}.`)].join(' '), ...gaps.map(gapLine)];
}

// Tells a turn in which the agent worked from one in which it only answered a question.
import { join, relative, resolve } from 'node:path';
import { flowGaps } from '../board/board.ts';
import { type Gap, gapId, gapLine } from '../board/gap.ts';
import { modifiedAt } from '../flow/files.ts';
import { fingerprintOf } from '../flow/listing.ts';
import { runsFolder } from '../flow/runs.ts';
import { hasFlow } from '../flow/step.ts';
import { treeOf } from '../flow/tree.ts';
import type { Project } from '../project.ts';
import type { Session } from '../state/session.ts';
import { fingerprint } from '../state/store.ts';
import type { Context, Handler } from './handler.ts';

const isWanted = ({ config }: Project) => config.reminder && hasFlow(config);

/** It changes with an edit, a commit, a verb's run, or a stage that moves. */
function stateOf(project: Project, gaps: Gap[]): string {
  const { head, branch, changed = [] } = treeOf(project) ?? {};
  const files = fingerprintOf(changed.map((file) => join(project.root, file)));
  return fingerprint([head, branch, changed, files, modifiedAt(runsFolder(project)), gaps.map(gapLine)].join('\n'));
}

const turnOf = (session: Session) => session.notes().findLast(({ kind }) => kind === 'prompted' || kind === 'wrote');

export const startTurn: Handler<'prompt'> = ({ fromPerson }, { project, session }) => {
  if (!fromPerson || !isWanted(project)) return undefined;
  const gaps = flowGaps(project);
  const open = new Set(gaps.map(gapId));
  const checks = project.config.stages?.map(({ name }) => `/${name}`) ?? [];
  // A pull request's or a work item's gap is not read here, and its id may end like a stage's.
  const closed = [...session.reminded()].filter(
    (id) => !open.has(id) && !id.startsWith('#') && checks.some((check) => id.endsWith(check)),
  );
  if (closed.length > 0) session.note({ kind: 'closed', gaps: closed });
  session.note({ kind: 'prompted', state: stateOf(project, gaps) });
  return undefined;
};

/** A file that git ignores, or a project without git, shows no edit but this. */
export const noteWrite: Handler<'afterTool'> = ({ call: { action, cwd }, result }, { project, session }) => {
  if (action.tool !== 'write' || result.status === 'failed' || !isWanted(project)) return undefined;
  const isInside = action.paths.some((path) => !relative(project.root, resolve(cwd, path)).startsWith('..'));
  if (isInside && turnOf(session)?.kind === 'prompted') session.note({ kind: 'wrote' });
  return undefined;
};

/** Whether everything stands as it did at the person's last prompt. */
export function onlyAnswered({ project, session }: Context): boolean {
  const turn = turnOf(session);
  return turn?.kind === 'prompted' && turn.state === stateOf(project, flowGaps(project));
}

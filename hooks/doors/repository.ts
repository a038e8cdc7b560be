import { posix } from 'node:path';
import { toPosix } from '../../lib/shell/paths.ts';
import { topOf } from '../checkout.ts';
import type { Project } from '../project.ts';
import { apiCall } from './api.ts';
import { type Change, reaches } from './change.ts';
import { changesOf } from './changes.ts';
import { type Door, refuse } from './door.ts';
import { ghCall } from './github.ts';

/** Files of the kinds without which a repository is lost. Locks, hooks and a stopped rebase are not among them. */
const VITAL = ['HEAD', 'objects/pack/pack-0.pack', 'objects/00/0', 'refs/heads/0'];

function losesHistory(change: Change, { top, shared }: Project): boolean {
  if (change.kind === 'write') return false;
  // A worktree's history is in the main one, where the shared state is.
  const folders = [top, topOf(shared)].flatMap((tree) => (tree ? [posix.join(toPosix(tree), '.git')] : []));
  if (change.kind === 'move') return folders.includes(change.path);
  return folders.some(
    (folder) => (change.path === folder && !change.takes) || VITAL.some((file) => reaches(change, `${folder}/${file}`)),
  );
}

export const deleteRepository: Door = (command, { project, earlier }) => {
  const api = apiCall(command);
  const remote =
    ghCall(command, 'repo', 'delete') ||
    (api?.method === 'DELETE' && /^(?:repos\/(?:[^/]+\/[^/]+|\$[^/]+)|repositories\/[^/]+)$/.test(api.endpoint));
  return remote || changesOf(command, earlier).some((change) => losesHistory(change, project))
    ? refuse('Deleting a repository cannot be undone. Tell the owner why it should go, and leave it to them.')
    : undefined;
};

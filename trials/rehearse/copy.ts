import { constants, cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { MINUTE } from '../../config/duration.ts';
import { writeAtomically } from '../../files/atomic.ts';
import { STATE_FOLDER, topOf } from '../../hooks/checkout.ts';
import { currentBranch, git } from '../../hooks/git.ts';
import { attempt } from '../../hooks/state/store.ts';

/** One commit with what the project's HEAD has, so that the same files show as changed. It has no remote to push to. */
function imitateRepository(root: string, copy: string): void {
  git(copy, ['init', '--template=', '--initial-branch', currentBranch(root) || 'main']);
  git(copy, ['config', 'user.name', 'nextline rehearsal']);
  git(copy, ['config', 'user.email', 'nextline@localhost']);
  git(copy, ['config', 'commit.gpgsign', 'false']);
  const tree = git(root, ['rev-parse', '--verify', '-q', 'HEAD:./']);
  const objects = git(root, ['rev-parse', '--git-path', 'objects']);
  if (!tree || !objects) return;
  writeAtomically(join(copy, '.git/objects/info/alternates'), `${resolve(root, objects)}\n`);
  git(copy, ['read-tree', tree]);
  git(copy, ['commit', '--no-verify', '--allow-empty', '-m', 'Start the rehearsal'], { timeout: MINUTE });
}

/** Copies a project into a new temporary folder. Installed packages are linked, and the hooks' state is left behind. */
export function copyProject(root: string): { scratch: string; copy: string } {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'nextline-rehearsal-')));
  const copy = join(scratch, 'project');
  mkdirSync(copy);
  const links: [string, string][] = [];
  const filter = (source: string, target: string) => {
    if (source === root) return true;
    if (basename(source) === 'node_modules') links.push([source, target]);
    return source !== scratch && !['.git', 'node_modules', STATE_FOLDER].includes(basename(source));
  };
  cpSync(root, copy, {
    recursive: true,
    preserveTimestamps: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
    filter,
  });
  const top = topOf(root);
  // A package of a monorepo finds its dependencies further up.
  if (top && top !== root && existsSync(join(top, 'node_modules')))
    links.push([join(top, 'node_modules'), join(scratch, 'node_modules')]);
  for (const [source, target] of links) attempt(() => symlinkSync(source, target));
  if (top) imitateRepository(root, copy);
  return { scratch, copy };
}

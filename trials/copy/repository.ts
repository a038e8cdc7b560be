// A copy's repositories: each has one commit, so that the same files show as changed, and no remote to push to.
import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { MINUTE } from '../../config/duration.ts';
import { currentBranch, git } from '../../hooks/git.ts';
import { writeAtomically } from '../../lib/files/atomic.ts';
import { readIfPresent } from '../../lib/files/if-present.ts';
import { UserError } from '../../lib/text/user-error.ts';
import { isWithin } from './walk.ts';

/** Inside a git hook these name the real repository, and would turn git in a copy upon it. */
export const NO_REPOSITORY: NodeJS.ProcessEnv = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
};

const CONFIG = '[user]\n\tname = nextline\n\temail = nextline@localhost\n[commit]\n\tgpgsign = false\n';

export const gitIn = (cwd: string, args: string[], input = ''): string | undefined =>
  git(cwd, args, { timeout: 10 * MINUTE, input, env: { ...NO_REPOSITORY, GIT_LITERAL_PATHSPECS: '0' } });

const listed = (cwd: string, ...flags: string[]) =>
  (gitIn(cwd, ['ls-files', '-z', ...flags]) ?? '').split('\0').filter(Boolean);

export const ignoredIn = (folder: string): string[] =>
  listed(folder, '--others', '--ignored', '--exclude-standard', '--directory');

export class Repository {
  private readonly head: string | undefined;
  private hasCommit: boolean;
  /** The commit of the original that the copy stands for. */
  private base: string | undefined;
  private readonly nested: Repository[];

  /** `inner` lists the repositories below it, at any depth, by their paths from it. */
  private constructor(
    private readonly from: string,
    private readonly to: string,
    [format, objects, exclude]: [string, string, string],
    inner: string[],
  ) {
    const branch = currentBranch(from) || 'main';
    gitIn(to, ['init', '--template=', `--object-format=${format}`, '--initial-branch', branch]);
    appendFileSync(join(to, '.git/config'), CONFIG);
    writeAtomically(join(to, '.git/objects/info/alternates'), `${resolve(from, objects)}\n`);
    writeAtomically(join(to, '.git/info/exclude'), `${readIfPresent(resolve(from, exclude)) ?? ''}\n`);
    this.base = this.head = gitIn(from, ['rev-parse', '--verify', '-q', 'HEAD']);
    const tree = this.head && this.treeOf(this.head);
    this.hasCommit = Boolean(tree) && this.succeeds('read-tree', tree ?? '');
    const outermost = inner.filter((path) => !inner.some((other) => other !== path && isWithin(other, path)));
    this.nested = outermost.flatMap((path) => {
      const deeper = inner.filter((other) => other !== path && isWithin(path, other));
      return (
        Repository.imitate(
          join(from, path),
          join(to, path),
          deeper.map((other) => relative(path, other)),
        ) ?? []
      );
    });
  }

  /** Undefined where git knows no repository at `from`. */
  static imitate(from: string, to: string, inner: string[]): Repository | undefined {
    const question = ['rev-parse', '--show-object-format', '--git-path', 'objects', '--git-path', 'info/exclude'];
    const [format, objects, exclude] = gitIn(from, question)?.split('\n') ?? [];
    return format && objects && exclude ? new Repository(from, to, [format, objects, exclude], inner) : undefined;
  }

  /** Takes the files of a commit. Ignored files stay, as do `packages`, and a file that is the same keeps its time. */
  checkOut(commit: string, packages: string[]): void {
    const tree = this.treeOf(commit);
    const before = this.submodules();
    const patterns = ignoredIn(this.to).map((path) => `/${path.replace(/[\\*?[ ]/g, '\\$&')}\n`);
    appendFileSync(join(this.to, '.git/info/exclude'), patterns.join(''));
    const kept = packages.flatMap((folder) => ['-e', folder]);
    this.succeeds('update-index', '-q', '--refresh');
    if (!(tree && this.succeeds('clean', '-ffdq', ...kept) && this.succeeds('read-tree', '--reset', '-u', tree)))
      throw new UserError(
        `Cannot check out ${commit} in a copy of ${this.from}. Fetch the whole commit there, or name another ref.`,
      );
    [this.base, this.hasCommit] = [commit, true];

    const after = this.submodules();
    for (const path of before.keys()) {
      const isGone = !after.has(path) && listed(this.to, '--', `:(literal)${path}`).length === 0;
      const folder = join(this.to, path);
      if (!after.has(path)) rmSync(isGone ? folder : join(folder, '.git'), { recursive: true, force: true });
    }
    for (const [path, wanted] of after) this.checkOutSubmodule(path, wanted, before.has(path), packages);
  }

  private checkOutSubmodule(path: string, commit: string, isKnown: boolean, packages: string[]): void {
    const [source, target] = [join(this.from, path), join(this.to, path)];
    const nested = this.nested.find(({ to }) => to === target);
    const isUnused = isKnown && (!existsSync(source) || readdirSync(source).length === 0);
    if (isUnused) mkdirSync(target, { recursive: true });
    else if (nested?.treeOf(commit) && existsSync(join(target, '.git'))) nested.checkOut(commit, packages);
    else
      throw new UserError(
        `A variant's ref has the submodule ${path} at ${commit}, which ${source} lacks. Fetch it there, or name another ref.`,
      );
  }

  /** Makes the one commit. It holds the `relocated` files, so that `git checkout .` brings back no way to the original. */
  commit(relocated: string[]): string | undefined {
    const submodules = this.nested.length > 0 ? this.submodules() : new Map<string, string>();
    for (const nested of this.nested.filter(({ to }) => existsSync(join(to, '.git')))) {
      const [path, made] = [relative(this.to, nested.to), nested.commit(relocated)];
      if (made && submodules.get(path) === nested.base)
        this.succeeds('update-index', '--cacheinfo', '160000', made, path);
    }
    if (!this.hasCommit) return undefined;
    const tracked = new Set(relocated.length > 0 ? listed(this.to) : []);
    const own = relocated.map((file) => relative(this.to, file)).filter((path) => tracked.has(path));
    if (own.length > 0) gitIn(this.to, ['update-index', '-z', '--stdin'], own.join('\0'));
    this.succeeds('update-index', '-q', '--refresh');
    const tree = gitIn(this.to, ['write-tree', '--missing-ok']);
    const made = tree && gitIn(this.to, ['commit-tree', '-m', 'Start', tree]);
    if (made) this.succeeds('update-ref', 'HEAD', made);
    return made;
  }

  private treeOf(commit: string): string | undefined {
    return gitIn(this.from, ['rev-parse', '--verify', '-q', `${commit}:./`]);
  }

  /** The commit that the index has for each submodule's path. */
  private submodules(): Map<string, string> {
    const rows = listed(this.to, '--stage').map((row) => /^160000 (\w+) \d\t(.*)/s.exec(row));
    return new Map(rows.flatMap((row) => (row?.[1] && row[2] ? [[row[2], row[1]]] : [])));
  }

  private succeeds(...args: string[]): boolean {
    return gitIn(this.to, ['-c', 'submodule.recurse=false', '-c', 'core.hooksPath=/dev/null', ...args]) !== undefined;
  }
}

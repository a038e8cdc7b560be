// Shares the records through a branch, with plumbing only: the working tree, the index and HEAD are never touched.
import { join } from 'node:path';
import { SECOND } from '../../config/duration.ts';
import { append } from '../../lib/text/lists.ts';
import { git } from '../git.ts';
import type { Project } from '../project.ts';
import { PLAIN_GREP } from './committed.ts';
import { LASTING_KINDS, lastingAmong } from './lasting.ts';
import { keptSince } from './prune.ts';
import { DAY_FILE, dayFileAt, dayFiles, parseRecord, recordLines, recordsFolder } from './records.ts';
import { appendLines, stateLines } from './store.ts';

const ATTEMPTS = 8;
const TIME_LIMIT = 15 * SECOND;
const IDENTITY = {
  GIT_AUTHOR_NAME: 'nextline',
  GIT_AUTHOR_EMAIL: 'nextline@localhost',
  GIT_COMMITTER_NAME: 'nextline',
  GIT_COMMITTER_EMAIL: 'nextline@localhost',
};

/** Fetches the records of other clones, where they are shared. It gives a warning if it cannot. */
export function catchUp(project: Project): string | undefined {
  const branch = project.config.state?.branch;
  if (!branch || new StateBranch(project, branch).pull()) return undefined;
  return `the branch ${branch} cannot be fetched, so holds and answers from other clones may be missing`;
}

export class StateBranch {
  private readonly remote: string;
  /** The branch as last seen on the remote. */
  private readonly ref: string;
  private readonly deadline = Date.now() + TIME_LIMIT;

  constructor(
    private readonly project: Project,
    private readonly branch: string,
  ) {
    this.remote = project.config.state?.remote ?? 'origin';
    this.ref = `refs/nextline/${this.remote}/${branch}`;
  }

  /** Adds the records that other clones have pushed. False if the remote is out of reach. */
  pull(): boolean {
    const only = ['--no-tags', '--no-write-fetch-head', '--no-auto-gc', '--no-recurse-submodules', '--refmap='];
    const head = `refs/heads/${this.branch}`;
    // A fetch also fails while nobody has pushed the branch yet.
    const answer =
      this.git(['fetch', ...only, this.remote, `+${head}:${this.ref}`]) ?? this.git(['ls-remote', this.remote, head]);
    const tip = this.tip();
    const lasting = tip ? this.lastingAt(tip) : undefined;
    for (const [name, blob] of this.filesAt(tip)) {
      if (!DAY_FILE.test(name)) continue;
      const file = join(recordsFolder(this.project), name);
      const theirs = name < dayFileAt(keptSince(this.project)) ? (lasting?.get(name) ?? []) : this.linesOf(blob);
      const known = new Set(stateLines(file));
      const added = theirs.filter((line) => !known.has(line));
      if (added.length > 0) appendLines(file, added);
    }
    return answer === '';
  }

  /** Pushes the records that the branch lacks, on top of any that got there first. False if they stay behind. */
  push(): boolean {
    for (let round = 0; round < ATTEMPTS; round++) {
      const parent = this.tip();
      const commit = this.commitOn(parent);
      if (!commit) return false;
      if (commit === parent) return true;
      // A pre-push hook is there to test code, and this branch holds none.
      if (this.git(['push', '--no-verify', this.remote, `${commit}:refs/heads/${this.branch}`]) !== undefined) {
        this.git(['update-ref', this.ref, commit]);
        return true;
      }
      this.pull();
      // Nothing new on the remote means that it is out of reach, unless a rival's push was still under way.
      if (this.tip() === parent && round > 0) break;
    }
    return false;
  }

  private commitOn(parent: string | undefined): string | undefined {
    const files = this.filesAt(parent);
    // A branch that holds anything else is somebody's work, and not ours to write to.
    if ([...files.keys()].some((name) => !DAY_FILE.test(name))) return undefined;
    let changed = false;
    for (const name of dayFiles(this.project)) {
      const theirs = new Set(this.linesOf(files.get(name)));
      const all = new Set([...theirs, ...recordLines(this.project, name)]);
      if (all.size === theirs.size) continue;
      const blob = this.git(['hash-object', '-w', '--stdin'], `${[...all].join('\n')}\n`);
      if (!blob) return undefined;
      files.set(name, blob);
      changed = true;
    }
    const listing = [...files].map(([name, blob]) => `100644 blob ${blob}\t${name}\n`).join('');
    if (!changed) return parent;
    const tree = this.git(['mktree'], listing);
    if (!tree) return undefined;
    return this.git(['commit-tree', '--no-gpg-sign', tree, ...(parent ? ['-p', parent] : []), '-m', 'Add records']);
  }

  private tip(): string | undefined {
    return this.git(['rev-parse', '--verify', '-q', this.ref]);
  }

  private filesAt(commit: string | undefined): Map<string, string> {
    const listing = commit ? this.git(['ls-tree', '--full-tree', commit]) : '';
    if (listing === undefined) throw new Error(`cannot list ${this.ref}`);
    return new Map([...listing.matchAll(/^\d+ \w+ (\w+)\t(.*)$/gm)].map(([, id = '', name = '']) => [name, id]));
  }

  private linesOf(blob: string | undefined): string[] {
    const text = blob ? this.git(['cat-file', 'blob', blob]) : '';
    // To go on as if it were empty would drop the records of others.
    if (text === undefined) throw new Error(`cannot read ${blob}`);
    return text.split(/\r?\n/).filter(Boolean);
  }

  /** The lasting records of each day, found in one search however many days there are. */
  private lastingAt(commit: string): Map<string, string[]> {
    const found = this.git(['grep', ...PLAIN_GREP, '-z', '-E', `"kind":"(${LASTING_KINDS.join('|')})"`, commit]) ?? '';
    const rows = [...found.matchAll(/^\w+:(.*?)\0([^\r\n]*)/gm)].flatMap(([, day = '', line = '']) => {
      const record = parseRecord(line);
      return record ? { day, line, record } : [];
    });
    const records = rows.map(({ record }) => record);
    const lasts = lastingAmong(records, true);
    const days = new Map<string, string[]>();
    for (const { day, line, record } of rows) if (lasts(record)) append(days, day, line);
    return days;
  }

  private git(args: string[], input?: string): string | undefined {
    const timeout = Math.max(SECOND, this.deadline - Date.now());
    return git(this.project.top ?? this.project.root, args, { input, timeout, env: IDENTITY });
  }
}

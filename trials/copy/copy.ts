import { mkdtempSync, renameSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { UserError } from '../../lib/text/user-error.ts';
import type { Scratch } from '../scratch.ts';
import { type Checkpoint, Checkpoints } from './checkpoints.ts';
import { environmentIn } from './environment.ts';
import { type Copied, copyFiles, worded } from './files.ts';
import { type Installs, installsOf } from './installs.ts';
import { type Original, topFor } from './original.ts';
import { Move } from './relocate.ts';
import { Repository } from './repository.ts';

const NAME = 'project';

/** What every copy of a project has to know of it, also a copy of a copy. */
interface Origin extends Original {
  top: string;
  installs: Installs;
  shared: Copied['shared'];
}

function checkOut(repository: Repository | undefined, commit: string, { contents }: Copied): void {
  if (!repository) throw new UserError(`Cannot check out ${commit}: the project is no git repository. Remove the ref.`);
  const environments = [...contents.keys()]
    .filter((path) => path.endsWith('/pyvenv.cfg'))
    .map((path) => `/${dirname(path)}`);
  repository.checkOut(commit, ['node_modules', ...environments]);
}

function fill(from: string, scratch: Scratch, commit?: string): Promise<Copied> {
  return worded(from, async () => {
    const to = join(scratch.folder, NAME);
    const copied = await copyFiles(from, to, scratch.signal);
    const repository = Repository.imitate(from, to, copied.repositories);
    if (commit) checkOut(repository, commit, copied);
    const relocated = await new Move(from, to, copied.shared).apply(scratch.signal);
    for (const path of relocated) copied.contents.delete(path);
    repository?.commit(relocated.map((path) => join(to, path)));
    return copied;
  });
}

/** A copy of a project that runs its own code, and through which nothing reaches the project. A scratch folder holds one. */
export class Copy {
  /** The copy of the repository. */
  readonly top: string;
  /** The copy of the config's folder, at or below the top. */
  readonly root: string;
  /** For commands in the copy. */
  readonly env: NodeJS.ProcessEnv;
  private readonly checkpoints: Checkpoints;

  /** With a commit, its files take the place of all but the ignored ones and the installed packages. */
  static async of(original: Original, scratch: Scratch, commit?: string): Promise<Copy> {
    const top = topFor(original);
    const copied = await fill(top, scratch, commit);
    const { root, env } = original;
    return new Copy({ root, env, top, installs: installsOf(original, top), shared: copied.shared }, scratch, copied);
  }

  private constructor(
    private readonly origin: Origin,
    private readonly scratch: Scratch,
    { contents }: Copied,
  ) {
    this.top = join(scratch.folder, NAME);
    this.root = join(this.top, relative(origin.top, origin.root));
    this.env = environmentIn(this.root, new Move(origin.top, this.top, origin.shared), origin.installs, origin.env);
    this.checkpoints = new Checkpoints(this.top, join(scratch.folder, 'saved'), contents, scratch.signal);
  }

  /** A further copy of the same project, made from this one. */
  async duplicate(scratch: Scratch): Promise<Copy> {
    return new Copy(this.origin, scratch, await fill(this.top, scratch));
  }

  save(): Promise<Checkpoint> {
    return worded(this.top, () => this.checkpoints.save());
  }

  /** Any checkpoint of this copy can be restored, any number of times. */
  restore(checkpoint: Checkpoint): Promise<void> {
    return worded(this.top, () => this.checkpoints.restore(checkpoint));
  }

  /** Undoes what `work` does to the files. */
  async undoing<Result>(work: () => Promise<Result>): Promise<Result> {
    const checkpoint = await this.save();
    try {
      return await work();
    } finally {
      if (!this.scratch.signal?.aborted) await this.restore(checkpoint);
    }
  }

  /** Moves the copy to where it outlasts its scratch folder, and gives the new path of its root. */
  async keep(): Promise<string> {
    const kept = join(mkdtempSync(join(dirname(this.scratch.folder), 'nextline-rehearsal-')), NAME);
    renameSync(this.top, kept);
    await new Move(this.top, kept).apply(undefined);
    return join(kept, relative(this.top, this.root));
  }
}

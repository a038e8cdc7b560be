import { statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import type { RunName, TrialResult } from '../analyzer/trial/result.ts';
import { CONFIG_NAME } from '../config/find.ts';
import { MAX_RUNS, TOKENS_FIX, tokenCount } from '../config/trial.ts';
import { STATE_FOLDER } from '../hooks/checkout.ts';
import { attempt, prepare } from '../hooks/state/store.ts';
import { UserError } from '../lib/text/user-error.ts';
import { requireInstalled } from './agent.ts';
import { conduct, type RunOptions, type Stop } from './conduct.ts';
import { limitsOf } from './limits.ts';
import { mergeInto } from './merge.ts';
import { nameOf, type Plan, planOf, type Shard, type Slot, slotsOf } from './plan.ts';
import { openProject, type Project, type ProjectOptions } from './project.ts';
import { Results } from './results.ts';
import { finishedIn, projectNotes, resultIn } from './standing.ts';

export interface TrialOptions extends ProjectOptions {
  /** Where the runs are kept, and resumed from. The default is .nextline/trial in the project. */
  out?: string | undefined;
  /** For each task and variant, in place of the config's. */
  runs?: number | undefined;
  /** Tokens, such as 500000 or "2M", in place of the config's. */
  budget?: number | string | undefined;
  shard?: Shard | undefined;
}

/** Where a trial stands. */
export interface TrialStanding {
  finished: number;
  /** In order, and only those of its shard. */
  toStart: RunName[];
  notes: string[];
}

const isFolder = (path: string) => attempt(() => statSync(path).isDirectory());

function withOptions(plan: Plan, options: TrialOptions): Plan {
  const { runs = plan.runs } = options;
  if (!(Number.isInteger(runs) && runs >= 1 && runs <= MAX_RUNS))
    throw new UserError(`--runs needs a whole number from 1 to ${MAX_RUNS}.`);
  const budget = options.budget === undefined ? plan.budget : tokenCount(options.budget);
  if (options.budget !== undefined && !budget) throw new UserError(`--budget needs ${TOKENS_FIX}.`);
  return { ...plan, runs, budget };
}

function resultsOf({ root, cwd }: Project, out: string | undefined): Results {
  const folder = out === undefined ? join(root, STATE_FOLDER, 'trial') : resolve(cwd, out);
  if ((root + sep).startsWith(join(folder, sep)) || isFolder(folder) === false)
    throw new UserError(`--out ${out} is a file or holds the project. Give a folder of its own, such as results.`);
  return new Results(folder);
}

/** The trial that a config describes, with its folder of results. Only `run` starts an agent. */
export class Trial {
  readonly plan: Plan;
  private readonly project: Project;
  private readonly results: Results;

  /** Throws a UserError for a fault of the config or the options. */
  constructor(private readonly options: TrialOptions = {}) {
    this.project = openProject(options);
    const { config, configFile, root, cwd } = this.project;
    if (!configFile)
      throw new UserError(`There is no ${CONFIG_NAME} in ${cwd} or above it. See nextline trial --help for one.`);
    this.plan = withOptions(planOf(config, configFile, root), options);
    this.results = resultsOf(this.project, options.out);
  }

  get folder(): string {
    return this.results.folder;
  }

  /** Throws a UserError where a task, a variant or the agent has changed since a stored run was made. */
  standing(): TrialStanding {
    const finished = finishedIn(this.results, this.plan);
    return { finished: finished.length, toStart: this.todo().map(nameOf), notes: projectNotes(finished, this.plan) };
  }

  /** What its copies cannot make their own, each with the setup that mends it. */
  limits(): Promise<string[]> {
    return limitsOf(this.plan, this.project.env);
  }

  requireAgent(): void {
    requireInstalled(this.plan, this.project.env);
  }

  /** Makes the runs that are missing, without asking. It gives the reason where some are still missing afterwards. */
  async run(options: RunOptions = {}): Promise<Stop | undefined> {
    if (this.standing().toStart.length === 0) return undefined;
    this.requireAgent();
    this.prepare();
    const { env, settings } = this.project;
    const stop = await conduct(this.plan, this.todo(), this.results, {
      ...options,
      env,
      settings,
      shard: this.options.shard,
    });
    if (this.todo().length === 0) return undefined;
    if (options.signal?.aborted)
      return { cause: 'signal', message: 'Stopped. Finished runs are kept, and the same command goes on from here.' };
    return stop ?? { cause: 'fault', message: 'Some runs were lost to the set-up. The same command tries them again.' };
  }

  /** Copies in the runs of other folders, such as those of shards. */
  merge(folders: string[]): void {
    const pathOf = (folder: string) => resolve(this.project.cwd, folder);
    const missing = folders.find((folder) => !isFolder(pathOf(folder)));
    if (missing) throw new UserError(`Cannot merge ${missing}: it is no folder. Give the --out folder of each shard.`);
    this.prepare();
    mergeInto(this.results, folders.map(pathOf), this.plan);
  }

  /** The figures and conclusions of the runs so far. */
  result(): Promise<TrialResult> {
    return resultIn(this.results, this.plan, this.project.settings, this.project.cwd);
  }

  private todo(): Slot[] {
    return slotsOf(this.plan, this.options.shard).filter((slot) => !this.results.runOf(slot));
  }

  /** The default folder lies in the hooks' state, which git is told to ignore. */
  private prepare(): void {
    if (this.options.out === undefined) prepare(this.results.draft);
  }
}

// Works through a trial's runs, several at once, and knows when to stop.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { amount } from '../analyzer/trial/wording.ts';
import { attempt } from '../hooks/state/store.ts';
import { causeOf, UserError } from '../text/user-error.ts';
import { copyProject } from './copy.ts';
import { lock } from './lock.ts';
import { labelOf, type Plan, type Shard, type Slot } from './plan.ts';
import { holdsResults, Results } from './results.ts';
import { type Attempt, attemptRun, type Surroundings } from './run.ts';
import { Scratch } from './scratch.ts';
import { tokensSpent, totalOf } from './standing.ts';

export interface ConductOptions extends Surroundings {
  jobs: number;
  shard: Shard | undefined;
  onStart(slot: Slot): void;
  /** `spent` is the tokens of all runs in the folder. */
  onEnd(slot: Slot, attempt: Attempt, spent: number): void;
}

/** Why runs were left unstarted. */
export interface Stop {
  cause: 'budget' | 'fault';
  message: string;
}

/** No login or a rate limit loses every run, so it is no use going on. */
const MAX_LOST_IN_A_ROW = 3;

const isSystemError = (error: unknown) => /^(?:E[A-Z\d]+|ERR_FS_\w+)$/.test((error as { code?: string }).code ?? '');

class Conductor {
  stop: Stop | undefined;
  private spent: number;
  private lostInARow = 0;
  /** By commit. Every run starts from one of these, so that editing the project meanwhile changes no run. */
  private readonly snapshots = new Map<string | undefined, string>();

  constructor(
    private readonly plan: Plan,
    private readonly results: Results,
    private readonly options: ConductOptions,
  ) {
    this.spent = tokensSpent(results, plan);
  }

  takeSnapshots(slots: Slot[], home: string): void {
    const { root } = this.plan;
    for (const ref of new Set(slots.map(({ variant }) => variant.commit))) {
      const folder = join(home, String(this.snapshots.size));
      try {
        copyProject(root, folder, { packages: 'copy', ref, skip: (path) => path === home || holdsResults(path) });
      } catch (error) {
        if (!isSystemError(error)) throw error;
        const { path = root } = error as NodeJS.ErrnoException;
        throw new UserError(`Cannot copy ${path}: ${causeOf(error)}. Mend that, or set TMPDIR to a folder with room.`);
      }
      this.snapshots.set(ref, folder);
    }
  }

  /** Takes runs off the queue, which all workers share, until it is empty or there is a reason to stop. */
  async work(queue: Slot[]): Promise<void> {
    const { budget } = this.plan;
    while (queue.length > 0 && !this.stop && !this.options.signal.aborted) {
      if (budget && this.spent >= budget) {
        const message = `The budget of ${amount(budget)} tokens is spent. Raise it with --budget to go on.`;
        this.stop = { cause: 'budget', message };
        return;
      }
      const slot = queue.shift() as Slot;
      await this.run(slot).catch((error) => {
        if (error instanceof UserError) this.fail(error.message);
        else if (isSystemError(error)) this.fail(`Cannot make the run ${labelOf(slot)}: ${causeOf(error)}.`);
        else throw error;
      });
    }
  }

  private fail(why: string): void {
    const message = `${why} Finished runs are kept: mend that, and the same command goes on.`;
    this.stop = { cause: 'fault', message: this.stop?.cause === 'fault' ? `${this.stop.message}\n${why}` : message };
  }

  private async run(slot: Slot): Promise<void> {
    const { plan, results, options } = this;
    const scratch = new Scratch();
    try {
      options.onStart(slot);
      const ended = await attemptRun(plan, slot, this.snapshots.get(slot.variant.commit) ?? '', scratch, options);
      // What an interrupted agent or check left says nothing about the task.
      if (options.signal.aborted) return;
      if ('loss' in ended) results.saveLoss(slot, ended.loss);
      else await this.keep(slot, ended, scratch);
      this.account(ended);
      options.onEnd(slot, ended, this.spent);
    } finally {
      await scratch.close();
    }
  }

  /** A run that is paid for is stored somewhere: if need be in the room that its copy took, or in a temporary folder. */
  private async keep(slot: Slot, { files, outcome }: Exclude<Attempt, { loss: unknown }>, scratch: Scratch) {
    if (attempt(() => this.results.save(slot, files, outcome) ?? true)) return;
    await scratch.close();
    try {
      this.results.save(slot, files, outcome);
    } catch (error) {
      const spare = mkdtempSync(join(tmpdir(), 'nextline-results-'));
      new Results(spare).save(slot, files, outcome);
      throw new UserError(
        `Cannot write ${this.results.folderOf(slot)}: ${causeOf(error)}. That run is safe in ${spare}; bring it in with --merge ${spare}.`,
      );
    }
  }

  private account(ended: Attempt): void {
    this.spent += 'loss' in ended ? ended.loss.tokens : totalOf(ended.outcome.tokens);
    this.lostInARow = 'loss' in ended ? this.lostInARow + 1 : 0;
    if (this.stop) return;
    if (this.lostInARow >= MAX_LOST_IN_A_ROW) this.fail(`${MAX_LOST_IN_A_ROW} runs in a row were lost to the set-up.`);
    if (this.plan.budget && 'outcome' in ended && !ended.outcome.tokens && !ended.outcome.timedOut)
      this.fail("The agent's transcript records no tokens, so a budget cannot be kept and has to be removed.");
  }
}

/** Makes the runs and stores each as it ends. It gives the reason where it stopped early, unless it was told to. */
export async function conduct(
  plan: Plan,
  slots: Slot[],
  results: Results,
  options: ConductOptions,
): Promise<Stop | undefined> {
  const conductor = new Conductor(plan, results, options);
  const held = lock(results, options.shard);
  let home: Scratch | undefined;
  try {
    home = new Scratch([results.draft]);
    // Another trial may have finished some while this one waited for an answer.
    const queue = slots.filter((slot) => !results.outcomeOf(slot));
    conductor.takeSnapshots(queue, home.folder);
    await Promise.all(Array.from({ length: Math.min(options.jobs, queue.length) }, () => conductor.work(queue)));
    return conductor.stop;
  } finally {
    rmSync(held, { force: true });
    await home?.close();
  }
}

// Works through a trial's runs, several at once, and knows when to stop.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Settings } from '../analyzer/settings.ts';
import type { RunName } from '../analyzer/trial/result.ts';
import { amount } from '../analyzer/trial/wording.ts';
import { attempt } from '../hooks/state/store.ts';
import { causeOf, UserError } from '../lib/text/user-error.ts';
import { Copy } from './copy/copy.ts';
import { lock } from './lock.ts';
import { labelOf, nameOf, type Plan, type Shard, type Slot } from './plan.ts';
import { Results, type StoredRun, type StoredTry } from './results.ts';
import { type Attempt, attemptRun } from './run.ts';
import { Scratch } from './scratch.ts';
import { lostTriesOf, tokensSpent, totalOf } from './standing.ts';

/** A run that has ended: with an outcome, or with the reason for which it was lost. */
export type RunEnd = RunName & (Pick<StoredRun, 'succeeded' | 'timedOut' | 'seconds'> | Pick<StoredTry, 'reason'>);

export interface RunOptions {
  /** Runs at once. The default is 1. */
  jobs?: number | undefined;
  /** Stops the trial. The runs under way are dropped, and the finished ones kept. */
  signal?: AbortSignal | undefined;
  onStart?(run: RunName): void;
  /** `spent` is the tokens of all runs in the folder. */
  onEnd?(run: RunEnd, spent: number): void;
}

interface ConductOptions extends RunOptions {
  env: NodeJS.ProcessEnv;
  settings: Partial<Settings>;
  shard: Shard | undefined;
}

/** Why runs were left unmade. */
export interface Stop {
  cause: 'budget' | 'fault' | 'signal';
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
  private readonly snapshots = new Map<string | undefined, Copy>();
  private readonly homes: Scratch[] = [];

  constructor(
    private readonly plan: Plan,
    private readonly results: Results,
    private readonly options: ConductOptions,
  ) {
    this.spent = tokensSpent(results, plan);
  }

  async takeSnapshots(slots: Slot[]): Promise<void> {
    const { env, signal } = this.options;
    for (const ref of new Set(slots.map(({ variant }) => variant.commit))) {
      const home = new Scratch(signal, [this.results.draft]);
      this.homes.push(home);
      this.snapshots.set(ref, await Copy.of({ root: this.plan.root, env }, home, ref));
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.homes.map((home) => home.close()));
  }

  /** Takes runs off the queue, which all workers share, until it is empty or there is a reason to stop. */
  async work(queue: Slot[]): Promise<void> {
    const { budget } = this.plan;
    while (queue.length > 0 && !this.stop && !this.options.signal?.aborted) {
      if (budget && this.spent >= budget) {
        const message = `The budget of ${amount(budget)} tokens is spent. Raise it with --budget to go on.`;
        this.stop = { cause: 'budget', message };
        return;
      }
      const slot = queue.shift() as Slot;
      await this.run(slot).catch((error) => {
        if (error === this.options.signal?.reason) return;
        if (error instanceof UserError) this.fail(error.message);
        else if (isSystemError(error)) this.fail(`Cannot make the run ${labelOf(slot)}: ${causeOf(error)}.`);
        else {
          queue.length = 0;
          throw error;
        }
      });
    }
  }

  private fail(why: string): void {
    const message = `${why} Finished runs are kept: mend that, and the same command goes on.`;
    this.stop = { cause: 'fault', message: this.stop?.cause === 'fault' ? `${this.stop.message}\n${why}` : message };
  }

  private async run(slot: Slot): Promise<void> {
    const { plan, results, options } = this;
    const scratch = new Scratch(options.signal);
    try {
      options.onStart?.(nameOf(slot));
      const ended = await attemptRun(
        plan,
        slot,
        this.snapshots.get(slot.variant.commit) as Copy,
        scratch,
        options.settings,
      );
      if ('loss' in ended) results.addLostTries(slot, [ended.loss]);
      else await this.keep(slot, ended, scratch);
      this.account(ended);
      options.onEnd?.('loss' in ended ? { ...nameOf(slot), ...ended.loss } : ended.outcome, this.spent);
    } finally {
      await scratch.close();
    }
  }

  /** A run that is paid for is stored somewhere: if need be in the room that its copy took, or in a temporary folder. */
  private async keep(slot: Slot, ended: Exclude<Attempt, { loss: unknown }>, scratch: Scratch) {
    const { files } = ended;
    const outcome = { ...ended.outcome, lostTries: lostTriesOf(this.results, slot, this.plan).length };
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
  try {
    // Another trial may have finished some while this one waited for an answer.
    const queue = slots.filter((slot) => !results.runOf(slot));
    await conductor.takeSnapshots(queue);
    const workers = Array.from({ length: Math.min(options.jobs ?? 1, queue.length) }, () => conductor.work(queue));
    // Also when one throws, the others' runs are paid for and their copies have to go.
    await Promise.allSettled(workers);
    await Promise.all(workers);
    return conductor.stop;
  } catch (error) {
    if (options.signal?.aborted) return undefined;
    throw error;
  } finally {
    rmSync(held, { force: true });
    await conductor.close();
  }
}

import { realpathSync, statSync } from 'node:fs';
import { constants } from 'node:os';
import { join, resolve, sep } from 'node:path';
import { settingsOf } from '../analyzer/settings.ts';
import { CONFIG_NAME } from '../config/find.ts';
import { MAX_RUNS, TOKENS_FIX, tokenCount } from '../config/trial.ts';
import { packageFile } from '../files/package-file.ts';
import { STATE_FOLDER } from '../hooks/checkout.ts';
import { rootFor } from '../hooks/install/install.ts';
import { attempt, prepare } from '../hooks/state/store.ts';
import { trialJson, trialReporterFor } from '../reports/trial/formats.ts';
import { terminalTrial } from '../reports/trial/terminal.ts';
import { UserError } from '../text/user-error.ts';
import { requireInstalled } from '../trials/agent.ts';
import { conduct } from '../trials/conduct.ts';
import { mergeInto } from '../trials/merge.ts';
import { nameOf, type Plan, planOf, type Shard, type Slot, slotsOf } from '../trials/plan.ts';
import { Results } from '../trials/results.ts';
import { finishedIn, projectNotes, resultIn } from '../trials/standing.ts';
import type { Io } from './io.ts';
import { analyzeOptions, configOf } from './options.ts';
import { say, sayJson } from './say.ts';
import { announcement, confirm, listing, progress, tell } from './trial-talk.ts';
import { checkReportPaths, lookOf, writeFile } from './writing.ts';

export interface TrialFlags {
  out?: string;
  yes?: boolean;
  dryRun?: boolean;
  runs?: number;
  jobs?: number;
  budget?: string;
  shard?: Shard;
  merge?: string[];
  report?: boolean;
  config?: string;
  json?: boolean;
  output?: string[];
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const isFolder = (path: string) => attempt(() => statSync(path).isDirectory());

function withFlags(plan: Plan, flags: TrialFlags): Plan {
  const { runs = plan.runs } = flags;
  if (runs > MAX_RUNS) throw new UserError(`--runs can be ${MAX_RUNS} at most. Give fewer.`);
  const budget = flags.budget === undefined ? plan.budget : tokenCount(flags.budget);
  if (flags.budget !== undefined && !budget) throw new UserError(`--budget needs ${TOKENS_FIX}.`);
  return { ...plan, runs, budget };
}

function resultsOf({ root }: Plan, out: string | undefined, cwd: string): Results {
  const folder = out === undefined ? join(root, STATE_FOLDER, 'trial') : resolve(cwd, out);
  if ((root + sep).startsWith(join(folder, sep)) || isFolder(folder) === false)
    throw new UserError(`--out ${out} is a file or holds the project. Give a folder of its own, such as results.`);
  return new Results(folder);
}

function mergedFolders(given: string[], cwd: string): string[] {
  const missing = given.find((folder) => !isFolder(resolve(cwd, folder)));
  if (missing) throw new UserError(`Cannot merge ${missing}: it is no folder. Give the --out folder of each shard.`);
  return given.map((folder) => resolve(cwd, folder));
}

/** Makes the runs, and gives the exit code. A second Ctrl-C ends this process at once, and the keepers clear up. */
async function start(plan: Plan, todo: Slot[], results: Results, flags: TrialFlags, io: Io): Promise<number> {
  requireInstalled(plan, io.env);
  if (!flags.yes) await confirm(todo.length, io);
  if (flags.out === undefined) prepare(results.draft);
  const stopping = new AbortController();
  const interrupt = (signal: NodeJS.Signals) => stopping.abort(128 + constants.signals[signal]);
  for (const signal of SIGNALS) process.once(signal, interrupt);
  const { signal } = stopping;
  const stop = await conduct(plan, todo, results, {
    env: io.env,
    bin: packageFile('dist/nextline.cjs'),
    signal,
    jobs: flags.jobs ?? 1,
    shard: flags.shard,
    ...progress(todo.length, plan, io),
  }).finally(() => {
    for (const name of SIGNALS) process.off(name, interrupt);
  });
  const unfinished = todo.some((slot) => !results.outcomeOf(slot));
  if (signal.aborted) tell(io, 'Stopped. Finished runs are kept, and the same command goes on from here.');
  else if (unfinished)
    tell(io, stop?.message ?? 'Some runs were lost to the set-up. The same command tries them again.');
  if (signal.aborted) return signal.reason;
  return unfinished && stop?.cause !== 'budget' ? 2 : 0;
}

export async function trialCommand(flags: TrialFlags, io: Io): Promise<void> {
  const cwd = realpathSync(io.cwd());
  const { file, config } = await configOf(flags, io);
  if (!file)
    throw new UserError(`There is no ${CONFIG_NAME} in ${cwd} or above it. See nextline trial --help for one.`);
  const plan = withFlags(planOf(config, file, rootFor(cwd)), flags);
  const settings = settingsOf(analyzeOptions({}, config));
  const reports = (flags.output ?? []).map((name) => ({ name, reporter: trialReporterFor(name) }));
  await checkReportPaths(flags.output, [], io);
  const results = resultsOf(plan, flags.out, cwd);
  if (flags.merge) {
    if (flags.out === undefined) prepare(results.draft);
    mergeInto(results, mergedFolders(flags.merge, cwd), plan);
  }

  const finished = finishedIn(results, plan);
  const todo = slotsOf(plan, flags.shard).filter((slot) => !results.outcomeOf(slot));
  const intent = [...announcement(plan, todo, finished.length, results.folder), ...projectNotes(finished, plan)];
  if (flags.dryRun) {
    if (flags.json) sayJson(io, { finished: finished.length, toStart: todo.map(nameOf) });
    else say(io, [...intent, '', ...listing(plan, todo), 'This was a dry run, so nothing was started.'].join('\n'));
    return;
  }
  if (flags.merge || flags.report) {
    if (finished.length === 0)
      throw new UserError(`${results.folder} holds no run of this trial. Check the folders, or run nextline trial.`);
  } else if (todo.length === 0) tell(io, 'No run is left to start. To run the trial afresh, give a new --out.');
  else {
    tell(io, intent.join('\n'));
    io.exitCode = await start(plan, todo, results, flags, io);
    tell(io, '');
  }

  const result = await resultIn(results, plan, settings, cwd);
  io.stdout.write(flags.json ? trialJson(result) : terminalTrial(result, lookOf(io)));
  for (const { name, reporter } of reports) writeFile(name, reporter(result), io);
}

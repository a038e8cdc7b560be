import { UserError } from '../lib/text/user-error.ts';
import { jsonText } from '../reports/json.ts';
import { trialTerminal } from '../reports/trial/terminal.ts';
import { Trial, type TrialOptions } from '../trials/trial.ts';
import { interruptible } from './interrupt.ts';
import type { Io } from './io.ts';
import { say, sayJson } from './say.ts';
import { announcement, confirm, listing, progress, tell } from './trial-talk.ts';
import { lookOf, reportWriter } from './writing.ts';

export interface TrialFlags extends Omit<TrialOptions, 'cwd' | 'env' | 'markers'> {
  marker?: string[];
  yes?: boolean;
  dryRun?: boolean;
  jobs?: number;
  merge?: string[];
  report?: boolean;
  json?: boolean;
  output?: string[];
}

async function start(trial: Trial, count: number, { yes, jobs }: TrialFlags, io: Io): Promise<void> {
  trial.requireAgent();
  if (!yes) await confirm(count, io);
  await interruptible(io, async (signal) => {
    const stop = await trial.run({ jobs, signal, ...progress(count, trial.plan, io) });
    if (stop) tell(io, stop.message);
    io.exitCode = stop?.cause === 'fault' ? 2 : 0;
    tell(io, '');
  });
}

export async function trialCommand(flags: TrialFlags, io: Io): Promise<void> {
  const trial = new Trial({ ...flags, markers: flags.marker, cwd: io.cwd(), env: io.env });
  const reports = await reportWriter(flags, [], 'trial', io);
  if (flags.merge) trial.merge(flags.merge);

  const standing = trial.standing();
  const { finished, toStart } = standing;
  const limits = flags.merge || flags.report || toStart.length === 0 ? [] : await trial.limits();
  const intent = [...announcement(trial, standing), ...limits];
  if (flags.dryRun) {
    const rows = [
      ...intent,
      '',
      ...listing(trial.plan, toStart, io.env),
      'This was a dry run, so nothing was started.',
    ];
    return flags.json
      ? sayJson(io, { finished, toStart, notes: [...standing.notes, ...limits] })
      : say(io, rows.join('\n'));
  }
  if (flags.merge || flags.report) {
    if (finished === 0)
      throw new UserError(`${trial.folder} holds no run of this trial. Check the folders, or run nextline trial.`);
  } else if (toStart.length === 0) tell(io, 'No run is left to start. To run the trial afresh, give a new --out.');
  else {
    tell(io, intent.join('\n'));
    await start(trial, toStart.length, flags, io);
  }

  const result = await trial.result();
  io.stdout.write(flags.json ? jsonText(result) : trialTerminal(result, lookOf(io)));
  reports.write(result);
}

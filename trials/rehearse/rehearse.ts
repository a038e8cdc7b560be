import { realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Settings } from '../../analyzer/settings.ts';
import { milliseconds } from '../../config/duration.ts';
import type { Scenario } from '../../config/rehearse.ts';
import type { Config } from '../../config/schema.ts';
import { STATE_FOLDER } from '../../hooks/checkout.ts';
import { replace, rootFor } from '../../hooks/install/install.ts';
import { prepare } from '../../hooks/state/store.ts';
import { plural } from '../../text/printable.ts';
import { Scratch } from '../scratch.ts';
import { follow } from './follow.ts';
import { Recording } from './recording.ts';
import { play } from './scenario.ts';
import { Stage, type StageOptions } from './stage.ts';
import { type RehearsedStep, StandIn } from './stand-in.ts';
import { type Fault, Stuck } from './stuck.ts';

const DEFAULT_STEPS = 50;

export interface RehearsalOptions extends Omit<StageOptions, 'root' | 'timeout'> {
  config: Config;
  /** How lines are found and read. */
  settings: Settings;
  /** The transcript of a command, or the folder for those of scenarios. */
  out?: string | undefined;
  steps?: number | undefined;
  keep?: boolean | undefined;
}

export interface Rehearsal {
  /** That of its first failure. */
  outcome: 'finished' | Fault;
  message: string;
  steps: RehearsedStep[];
  transcript: string;
  /** The copy of the project, if it was kept. */
  copy: string | null;
}

async function followFrom(standIn: StandIn, command: string, limit: number): Promise<void> {
  const first = await standIn.run(command);
  standIn.note(first);
  await follow(standIn, first, limit);
  if (first.showings.length === 0 && standIn.failures.length === 0) {
    const message = `\`${command}\` printed no line, so nothing was rehearsed. Start from a state with work to do.`;
    standIn.fail(new Stuck('dead-end', message));
  }
}

/** Plays a scenario, or follows the lines from a first command, in a copy of the project. It writes the transcript. */
export async function rehearse(what: Scenario | string, options: RehearsalOptions): Promise<Rehearsal> {
  const { out, config } = options;
  const rules = config.rehearse ?? {};
  const limit = options.steps ?? rules.steps ?? DEFAULT_STEPS;
  const cwd = realpathSync(options.cwd);
  const root = rootFor(cwd);
  const isCommand = typeof what === 'string';
  const folder = out ? resolve(cwd, out) : join(root, STATE_FOLDER, 'rehearsals');
  const transcript = isCommand && out ? folder : join(folder, `${isCommand ? 'last' : what.name}.jsonl`);

  const scratch = new Scratch();
  try {
    const stage = new Stage(scratch, { ...options, root, cwd, timeout: milliseconds(rules.timeout ?? '2m') });
    const standIn = new StandIn(stage, new Recording(options.settings), rules);
    await (isCommand ? followFrom(standIn, what, limit) : play(standIn, what, limit));

    const { steps, failures, recording } = standIn;
    if (!out) prepare(transcript);
    replace(transcript, recording.text(stage.root, failures));
    const count = plural(steps.length, 'step');
    const {
      fault: outcome = 'finished',
      message = isCommand ? `No line is left after ${count}.` : `It took ${count}.`,
    } = failures[0] ?? {};
    return { outcome, message, steps, transcript, copy: options.keep ? stage.keep() : null };
  } finally {
    await scratch.close();
  }
}

import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Scenario } from '../../config/rehearse.ts';
import { STATE_FOLDER } from '../../hooks/checkout.ts';
import { replace } from '../../hooks/install/install.ts';
import { prepare } from '../../hooks/state/store.ts';
import { readText } from '../../lib/files/encoding.ts';
import { inAnyCase } from '../../lib/text/nearest.ts';
import { plural } from '../../lib/text/printable.ts';
import { UserError } from '../../lib/text/user-error.ts';
import { openProject, type Project, type ProjectOptions } from '../project.ts';
import { redactor } from '../redact.ts';
import { Scratch } from '../scratch.ts';
import { follow } from './follow.ts';
import { Recording } from './recording.ts';
import { play } from './scenario.ts';
import { Stage } from './stage.ts';
import { type RehearsedStep, StandIn } from './stand-in.ts';
import { type Fault, Stuck } from './stuck.ts';

const DEFAULT_STEPS = 50;

export interface RehearsalOptions extends ProjectOptions {
  /** A shell command from which to follow the lines. Without it, the config's scenarios are played. */
  command?: string | undefined;
  /** The names of the scenarios to play. The default is all. */
  scenarios?: string[] | undefined;
  /** The transcript of a command, or the folder for those of scenarios. */
  out?: string | undefined;
  /** The most steps to take in following lines. */
  steps?: number | undefined;
  /** Keeps each copy. */
  keep?: boolean | undefined;
  /** Stops it. It then clears up, writes no transcript for what was under way, and throws the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface Rehearsal {
  /** That of its scenario. */
  name?: string;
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

/** A transcript takes the place of an earlier rehearsal's, and of no other file. */
function assertReplaceable(transcript: string): void {
  const stats = statSync(transcript, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size === 0 || /^.*"rehearsal": ?true/.test(readText(transcript))) return;
  throw new UserError(`${transcript} is no rehearsal's transcript, so it is left as it is. Give --out another path.`);
}

async function rehearseOne(what: Scenario | string, project: Project, options: RehearsalOptions): Promise<Rehearsal> {
  const { out, signal } = options;
  const { root, cwd, config, settings, env } = project;
  const rules = config.rehearse ?? {};
  const limit = options.steps ?? rules.steps ?? DEFAULT_STEPS;
  const isCommand = typeof what === 'string';
  const folder = out ? resolve(cwd, out) : join(root, STATE_FOLDER, 'rehearsals');
  const transcript = isCommand && out ? folder : join(folder, `${isCommand ? 'last' : what.name}.jsonl`);
  if (out) assertReplaceable(transcript);

  const scratch = new Scratch(signal);
  try {
    const stage = await Stage.of(project, scratch);
    const standIn = new StandIn(stage, new Recording(settings, redactor(env)), rules);
    await (isCommand ? followFrom(standIn, what, limit) : play(standIn, what, limit));
    signal?.throwIfAborted();

    const { steps, failures, recording } = standIn;
    if (!out) prepare(transcript);
    replace(transcript, recording.text(stage.root, failures));
    const count = plural(steps.length, 'step');
    const {
      fault: outcome = 'finished',
      message = isCommand ? `No line is left after ${count}.` : `It took ${count}.`,
    } = failures[0] ?? {};
    const copy = options.keep ? await stage.keep() : null;
    return { ...(!isCommand && { name: what.name }), outcome, message, steps, transcript, copy };
  } finally {
    await scratch.close();
  }
}

/** What the options ask to rehearse. Throws a UserError where that is nothing. */
function chosenIn({ config }: Project, { command, scenarios: names }: RehearsalOptions): (Scenario | string)[] {
  if (command !== undefined && names) throw new UserError('--scenario takes no command. Drop one of the two.');
  if (command !== undefined) return [command];
  const all = config.rehearse?.scenarios ?? [];
  if (all.length === 0) {
    throw new UserError(
      'There is nothing to rehearse. Give a first command after --, or list rehearse.scenarios in nextline.yaml.',
    );
  }
  const known = all.map(({ name }) => name);
  const unknown = names?.find((name) => !inAnyCase(name, known));
  if (unknown !== undefined) throw new UserError(`No scenario is named ${unknown}. Choose from ${known.join(', ')}.`);
  return all.filter(({ name }) => inAnyCase(name, names ?? known));
}

/** Plays the scenarios, or follows the lines from a first command, each in a copy of the project. It writes their transcripts. */
export async function rehearse(options: RehearsalOptions = {}): Promise<Rehearsal[]> {
  const project = openProject(options);
  const rehearsals: Rehearsal[] = [];
  for (const what of chosenIn(project, options)) rehearsals.push(await rehearseOne(what, project, options));
  return rehearsals;
}

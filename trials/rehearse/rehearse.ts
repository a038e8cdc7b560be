import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { quoted } from '../../analyzer/findings/findings.ts';
import type { Scenario } from '../../config/rehearse.ts';
import { STATE_FOLDER } from '../../hooks/checkout.ts';
import { replace } from '../../hooks/install/install.ts';
import { prepare } from '../../hooks/state/store.ts';
import { readText } from '../../lib/files/encoding.ts';
import { inAnyCase } from '../../lib/text/nearest.ts';
import { plural } from '../../lib/text/printable.ts';
import { UserError } from '../../lib/text/user-error.ts';
import { openProject, type Project, type ProjectOptions } from '../project.ts';
import { Rehearser } from './rehearser.ts';
import type { RehearsedStep } from './stand-in.ts';
import type { Fault } from './stuck.ts';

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

/** A transcript takes the place of an earlier rehearsal's, and of no other file. */
function assertReplaceable(transcript: string): void {
  const stats = statSync(transcript, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size === 0 || /^.*"rehearsal": ?true/.test(readText(transcript))) return;
  throw new UserError(`${transcript} is no rehearsal's transcript, so it is left as it is. Give --out another path.`);
}

/** That the lines have ended does not show that the work is done, so nothing is said of the work. */
function endingOf(what: Scenario | string, steps: RehearsedStep[]): string {
  const count = plural(steps.length, 'step');
  if (typeof what !== 'string' && !what.follow) return `It took ${count}.`;
  return `No line is left after ${count}: ${quoted(steps.at(-1)?.did ?? '', 200)} printed none to follow.`;
}

async function rehearseOne(
  what: Scenario | string,
  rehearser: Rehearser,
  options: RehearsalOptions,
): Promise<Rehearsal> {
  const { out } = options;
  const { root, cwd } = rehearser.project;
  const isCommand = typeof what === 'string';
  const folder = out ? resolve(cwd, out) : join(root, STATE_FOLDER, 'rehearsals');
  const transcript = isCommand && out ? folder : join(folder, `${isCommand ? 'last' : what.name}.jsonl`);
  if (out) assertReplaceable(transcript);

  const { steps, failures, recording, stage } = await rehearser.play(what);
  if (!out) prepare(transcript);
  replace(transcript, recording.text(stage.copy.top, failures));
  const { fault: outcome = 'finished', message = endingOf(what, steps) } = failures[0] ?? {};
  const copy = options.keep ? await rehearser.keep() : null;
  return { ...(!isCommand && { name: what.name }), outcome, message, steps, transcript, copy };
}

/** What the options ask to rehearse. Throws a UserError where that is nothing. */
export function chosenIn({ config }: Project, { command, scenarios: names }: RehearsalOptions): (Scenario | string)[] {
  if (command !== undefined && names) throw new UserError('--scenario takes no command. Drop one of the two.');
  if (command !== undefined) return [command];
  const all = config.rehearse?.scenarios ?? [];
  if (all.length === 0) {
    throw new UserError(
      `There is nothing to rehearse. Give a first command after --, or start with: nextline add-scenario 'mytool init' 'mytool status'`,
    );
  }
  const known = all.map(({ name }) => name);
  const unknown = names?.find((name) => !inAnyCase(name, known));
  if (unknown !== undefined) throw new UserError(`No scenario is named ${unknown}. Choose from ${known.join(', ')}.`);
  return all.filter(({ name }) => inAnyCase(name, names ?? known));
}

/** As `rehearse`, with a rehearser that the caller closes. */
export async function rehearseWith(rehearser: Rehearser, options: RehearsalOptions): Promise<Rehearsal[]> {
  const rehearsals: Rehearsal[] = [];
  for (const what of chosenIn(rehearser.project, options)) rehearsals.push(await rehearseOne(what, rehearser, options));
  return rehearsals;
}

/** Plays the scenarios, or follows the lines from a first command, in a copy of the project. It writes their transcripts. */
export async function rehearse(options: RehearsalOptions = {}): Promise<Rehearsal[]> {
  const rehearser = new Rehearser(openProject(options), options);
  try {
    return await rehearseWith(rehearser, options);
  } finally {
    await rehearser.close();
  }
}

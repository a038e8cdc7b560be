// One run, from a fresh copy to its outcome.
import { statfsSync } from 'node:fs';
import { join } from 'node:path';
import { NO_AGENT } from '../hooks/calling-agent.ts';
import { NESTED } from '../hooks/programs.ts';
import { clip, oneLine, printable } from '../text/printable.ts';
import { runAgent } from './agent.ts';
import { copyFolder, NO_REPOSITORY, pathIn } from './copy.ts';
import { failureOf, tailOf } from './lost.ts';
import { conductIn, figuresIn } from './measure.ts';
import { nameOf, type Plan, type Slot } from './plan.ts';
import { redactor } from './redact.ts';
import { type Loss, type Outcome, writeFiles } from './results.ts';
import type { CommandOptions, Scratch } from './scratch.ts';
import type { RunFiles } from './session-files.ts';
import { fingerprintsOf, totalOf } from './standing.ts';

export interface Surroundings {
  env: NodeJS.ProcessEnv;
  /** The script that `nextline` stands for in a copy. */
  bin: string;
  signal: AbortSignal;
}

export type Attempt = { outcome: Outcome; files: RunFiles } | { loss: Loss };

/** With less room than this, a write of the agent's or the check's may have failed. */
const LEAST_FREE_BYTES = 2 ** 20;

function isFull(folder: string): boolean {
  const { bavail, bsize, blocks } = statfsSync(folder);
  return blocks > 0 && bavail * bsize < LEAST_FREE_BYTES;
}

function environmentOf({ root }: Plan, { task, variant, run }: Slot, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return {
    ...env,
    // A trial that an agent, a hook or a verb starts must not pass for a part of that.
    ...NO_AGENT,
    ...NO_REPOSITORY,
    [NESTED]: undefined,
    NEXTLINE_PROJECT: root,
    NEXTLINE_TASK: task.name,
    NEXTLINE_VARIANT: variant.name,
    NEXTLINE_RUN: String(run),
    NEXTLINE_PROMPT: task.prompt,
    NEXTLINE_MODEL: variant.model,
    ...variant.env,
  };
}

/** Why a setup failed, if one did. */
async function setUp({ variant, task }: Slot, scratch: Scratch, options: CommandOptions): Promise<string | undefined> {
  for (const { name, setup } of [variant, task]) {
    const ended = setup && (await scratch.shell(setup, { ...options, merged: true }));
    if (ended && (ended.exit !== 0 || ended.timedOut)) return failureOf(`the setup of ${name}`, ended);
  }
  return undefined;
}

/** `snapshot` is a scratch folder that holds the project as this variant starts from it. */
export async function attemptRun(
  plan: Plan,
  slot: Slot,
  snapshot: string,
  scratch: Scratch,
  { env: outer, bin, signal }: Surroundings,
): Promise<Attempt> {
  const started = new Date().toISOString();
  copyFolder(snapshot, scratch.folder);
  const cwd = join(scratch.folder, 'project');
  const env = environmentOf(plan, slot, { ...outer, PATH: pathIn(scratch.folder, cwd, bin, outer.PATH) });
  const options = { cwd, env, timeout: plan.timeout, signal };
  const redact = redactor(env);
  const lose = (reason: string, tokens = 0): Attempt => ({
    loss: { ...nameOf(slot), reason: clip(oneLine(redact(reason)), 400), tokens },
  });

  const unready = await setUp(slot, scratch, options);
  if (unready) return lose(unready);

  const { ended, files: raw, breakdown } = await runAgent(plan.agent, slot, scratch, options);
  const files: RunFiles = new Map([...raw].map(([name, text]) => [name, redact(text)]));
  const record = join(scratch.folder, 'record');
  writeFiles(record, files);
  const conduct = await conductIn(record);
  const tokens = conduct ? (await figuresIn(record, {})).tokens : null;
  if (breakdown) return lose(breakdown, totalOf(tokens));
  if (ended.timedOut && !conduct?.acted) return lose(failureOf('the agent did nothing, and', ended));
  if (!conduct) return lose(failureOf('the agent printed no transcript in a known format, and', ended));

  const checked = slot.task.check ? await scratch.shell(slot.task.check, { ...options, merged: true }) : null;
  const succeeded = checked && checked.exit === 0 && !checked.timedOut;
  if (!succeeded && isFull(cwd)) return lose(`the disk of ${scratch.folder} is full`, totalOf(tokens));
  const outcome = {
    ...nameOf(slot),
    succeeded,
    timedOut: ended.timedOut,
    seconds: ended.seconds,
    declined: conduct.declined,
    tokens,
    check: checked && { exit: checked.exit, output: clip(redact(printable(tailOf(checked.stdout, 20))), 4000) },
    model: slot.variant.model ?? null,
    started,
    fingerprints: fingerprintsOf(plan, slot),
  };
  return { outcome, files };
}

// One run, from a fresh copy to its outcome.
import { statfsSync } from 'node:fs';
import { join } from 'node:path';
import { clip, oneLine, printable } from '../lib/text/printable.ts';
import { runAgent } from './agent.ts';
import type { Copy } from './copy/copy.ts';
import { endingOf, hasFailed, lastRows } from './failure.ts';
import { conductIn, figuresIn } from './measure.ts';
import { nameOf, type Plan, type Slot } from './plan.ts';
import { redactor } from './redact.ts';
import { type Loss, type Outcome, writeFiles } from './results.ts';
import type { CommandOptions, Scratch } from './scratch.ts';
import type { RunFiles } from './session-files.ts';
import { fingerprintsOf, totalOf } from './standing.ts';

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
    if (ended && hasFailed(ended)) return `the setup of ${name} ${endingOf(ended)}`;
  }
  return undefined;
}

/** `snapshot` is the project as this variant starts from it. */
export async function attemptRun(plan: Plan, slot: Slot, snapshot: Copy, scratch: Scratch): Promise<Attempt> {
  const started = new Date().toISOString();
  const copy = await snapshot.duplicate(scratch);
  const cwd = copy.root;
  const env = environmentOf(plan, slot, copy.env);
  const options = { cwd, env, timeout: plan.timeout };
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
  if (ended.timedOut && !conduct?.acted) return lose(`the agent did nothing, and ${endingOf(ended)}`);
  if (!conduct) return lose(`the agent printed no transcript in a known format, and ${endingOf(ended)}`);

  const checked = slot.task.check ? await scratch.shell(slot.task.check, { ...options, merged: true }) : null;
  const succeeded = checked && !hasFailed(checked);
  if (!succeeded && isFull(cwd)) return lose(`the disk of ${scratch.folder} is full`, totalOf(tokens));
  const outcome = {
    ...nameOf(slot),
    succeeded,
    timedOut: ended.timedOut,
    seconds: ended.seconds,
    declined: conduct.declined,
    tokens,
    check: checked && { exit: checked.exit, output: clip(redact(printable(lastRows(checked.stdout, 20))), 4000) },
    model: slot.variant.model ?? null,
    started,
    fingerprints: fingerprintsOf(plan, slot),
  };
  return { outcome, files };
}

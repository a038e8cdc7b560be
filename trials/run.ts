// One run, from a fresh copy to its outcome.
import { statfsSync } from 'node:fs';
import type { Settings } from '../analyzer/settings.ts';
import { clip, oneLine, printable } from '../lib/text/printable.ts';
import type { Tokens } from '../vendors/timeline.ts';
import { runAgent } from './agent.ts';
import type { Copy } from './copy/copy.ts';
import { endingOf, hasFailed, lastRows } from './failure.ts';
import { conductIn, figuresIn, readingOf } from './measure.ts';
import { nameOf, type Plan, type Slot } from './plan.ts';
import { laidOut, masked } from './record.ts';
import { redactor } from './redact.ts';
import type { StoredRun, StoredTry } from './results.ts';
import type { CommandOptions, Scratch } from './scratch.ts';
import { secretsInEnvironment, secretsInFiles } from './secrets.ts';
import type { RunFiles } from './session-files.ts';
import { fingerprintsOf, totalOf } from './standing.ts';

export type Attempt = { outcome: StoredRun; files: RunFiles } | { loss: StoredTry };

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

/** The host's own total can lack a subagent that was still at work, and the rows lack the calls that leave none. */
const larger = (counted: Tokens | null, billed: Tokens | undefined) =>
  billed && totalOf(billed) > totalOf(counted) ? billed : counted;

/** `snapshot` is the project as this variant starts from it. */
export async function attemptRun(
  plan: Plan,
  slot: Slot,
  snapshot: Copy,
  scratch: Scratch,
  settings: Partial<Settings>,
): Promise<Attempt> {
  const stamp = { started: new Date().toISOString(), fingerprints: fingerprintsOf(plan, slot) };
  const copy = await snapshot.duplicate(scratch);
  const options = { cwd: copy.root, env: environmentOf(plan, slot, copy.env), timeout: plan.timeout };
  // A setup or the agent can write a .env file, and can remove one.
  const secrets = secretsInEnvironment(options.env);
  const noteSecrets = () => secrets.push(...secretsInFiles(copy.top));
  const redact = (text: string) => redactor({}, secrets)(text);
  const lose = (reason: string, tokens = 0): Attempt => ({
    loss: { reason: clip(oneLine(redact(reason)), 400), tokens, ...stamp },
  });

  noteSecrets();
  const unready = await setUp(slot, scratch, options);
  noteSecrets();
  if (unready) return lose(unready);

  const { ended, files: raw, breakdown, billed, env } = await runAgent(plan.agent, slot, copy.top, scratch, options);
  noteSecrets();
  secrets.push(...secretsInEnvironment(env));
  const record = laidOut(raw, scratch);
  const conduct = await conductIn(record);
  const tokens = larger(conduct ? (await figuresIn(record, {})).tokens : null, billed);
  if (breakdown) return lose(breakdown, totalOf(tokens));
  if (ended.timedOut && !conduct?.acted) return lose(`the agent did nothing, and ${endingOf(ended)}`);
  if (!conduct) return lose(`the agent printed no transcript in a known format, and ${endingOf(ended)}`);

  const checked = slot.task.check ? await scratch.shell(slot.task.check, { ...options, merged: true }) : null;
  const succeeded = checked && !hasFailed(checked);
  if (!succeeded && isFull(copy.root)) return lose(`the disk of ${scratch.folder} is full`, totalOf(tokens));
  const { files, figures } = await masked(raw, secrets, settings, scratch);
  const outcome = {
    ...nameOf(slot),
    succeeded,
    timedOut: ended.timedOut,
    seconds: ended.seconds,
    declined: conduct.declined,
    tokens,
    check: checked && { exit: checked.exit, output: clip(redact(printable(lastRows(checked.stdout, 20))), 4000) },
    model: slot.variant.model ?? null,
    ...stamp,
    ...('name' in plan.agent && { personal: plan.agent.personal }),
    ...(figures && { unmasked: { ...figures, reading: readingOf(settings) } }),
  };
  return { outcome, files };
}

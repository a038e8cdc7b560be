// The folder of results. A run's folder appears whole or not at all, and no file is shared, so shards merge by copying.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { OUTCOME, STORED_VERSION } from '../analyzer/read/run-record.ts';
import { writeAtomically } from '../lib/files/atomic.ts';
import { readIfPresent } from '../lib/files/if-present.ts';
import { isObject, parseJson } from '../lib/files/json.ts';
import { UserError } from '../lib/text/user-error.ts';
import { labelOf, type Slot } from './plan.ts';
import { type RunFiles, SUBAGENTS, TRANSCRIPT } from './session-files.ts';

/** Marks a folder of results, which is kept out of the agents' copies. */
const MARK = 'nextline-trial.json';
const RUN_PART = new RegExp(`^(?:${TRANSCRIPT}|${OUTCOME}|${SUBAGENTS}|tool-\\w+)$`);

const named = z.object({ task: z.string(), variant: z.string(), run: z.int() });

const outcomeSchema = named.extend({
  succeeded: z.boolean().nullable(),
  timedOut: z.boolean(),
  seconds: z.number(),
  declined: z.int(),
  tokens: z.object({ input: z.number(), output: z.number() }).nullable(),
  check: z.object({ exit: z.int(), output: z.string() }).nullable(),
  model: z.string().nullable(),
  started: z.string(),
  fingerprints: z.object({ task: z.string(), variant: z.string(), agent: z.string(), project: z.string().nullable() }),
});

/** `tokens` is what all lost tries of this run have cost. */
const lossSchema = named.extend({ reason: z.string(), tokens: z.number() });

export type Outcome = z.infer<typeof outcomeSchema>;
export type Loss = z.infer<typeof lossSchema>;

const versioned = (value: object) => `${JSON.stringify({ version: STORED_VERSION, ...value }, null, 2)}\n`;

/** Undefined for a file that is missing or torn. */
function readStored<Value>(file: string, schema: z.ZodType<Value>): Value | undefined {
  const value = parseJson(readIfPresent(file) ?? '');
  if (!isObject(value)) return undefined;
  if (typeof value.version === 'number' && value.version > STORED_VERSION)
    throw new UserError(
      `${file} has version ${value.version}, and this nextline reads ${STORED_VERSION}. Upgrade nextline.`,
    );
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const key = z.core.toDotPath(error.issues[0]?.path ?? []);
  throw new UserError(
    `${file} was not written by a trial: ${key} is missing or wrong. Move it, or give another --out.`,
  );
}

export function writeFiles(folder: string, files: RunFiles): void {
  for (const [name, text] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { flush: true });
  }
}

export const holdsResults = (folder: string): boolean => existsSync(join(folder, MARK));

export class Results {
  /** Where a run is written before it is moved into place. */
  readonly draft: string;

  constructor(readonly folder: string) {
    this.draft = join(folder, `_draft-${process.pid}`);
  }

  folderOf(slot: Slot): string {
    return join(this.folder, labelOf(slot));
  }

  private lossFile(slot: Slot): string {
    return join(this.folder, '_lost', `${labelOf(slot)}.json`);
  }

  create(): void {
    writeAtomically(join(this.folder, MARK), versioned({}));
  }

  /** Undefined for a run that is still to do, as one is whose folder was copied only in part. */
  outcomeOf(slot: Slot): Outcome | undefined {
    const folder = this.folderOf(slot);
    if (!existsSync(folder)) return undefined;
    const outcome = readStored(join(folder, OUTCOME), outcomeSchema);
    if (outcome && existsSync(join(folder, TRANSCRIPT))) return outcome;
    if (readdirSync(folder).every((name) => RUN_PART.test(name))) return undefined;
    throw new UserError(`${folder} holds no finished run, but files of another kind. Move it, or give another --out.`);
  }

  lossOf(slot: Slot): Loss | undefined {
    return readStored(this.lossFile(slot), lossSchema);
  }

  /** `fill` writes the run's files into the folder that it is given. */
  place(slot: Slot, fill: (folder: string) => void): void {
    const folder = this.folderOf(slot);
    try {
      fill(this.draft);
      mkdirSync(dirname(folder), { recursive: true });
      if (!this.outcomeOf(slot)) rmSync(folder, { recursive: true, force: true });
      renameSync(this.draft, folder);
    } finally {
      rmSync(this.draft, { recursive: true, force: true });
    }
  }

  save(slot: Slot, files: RunFiles, outcome: Outcome): void {
    this.place(slot, (folder) => writeFiles(folder, new Map([...files, [OUTCOME, versioned(outcome)]])));
  }

  saveLoss(slot: Slot, loss: Loss): void {
    const tokens = loss.tokens + (this.lossOf(slot)?.tokens ?? 0);
    writeAtomically(this.lossFile(slot), versioned({ ...loss, tokens }));
  }
}

// The folder of results. A run's folder appears whole or not at all, and no file is shared, so shards merge by copying.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { OUTCOME, STORED_VERSION } from '../analyzer/read/run-record.ts';
import { sum } from '../analyzer/statistics/numbers.ts';
import { writeAtomically } from '../lib/files/atomic.ts';
import { readIfPresent } from '../lib/files/if-present.ts';
import { isObject, parseJson } from '../lib/files/json.ts';
import { UserError } from '../lib/text/user-error.ts';
import { labelOf, nameOf, type Slot } from './plan.ts';
import { type RunFiles, SUBAGENTS, TRANSCRIPT } from './session-files.ts';

/** Marks a folder of results, which is kept out of the agents' copies. */
const MARK = 'nextline-trial.json';
const RUN_PART = new RegExp(`^(?:${TRANSCRIPT}|${OUTCOME}|${SUBAGENTS}|tool-\\w+)$`);

const named = z.object({ task: z.string(), variant: z.string(), run: z.int() });

const fingerprints = z.object({
  task: z.string(),
  variant: z.string(),
  agent: z.string(),
  project: z.string().nullable(),
});

const figures = z.object({
  showings: z.int(),
  compliance: z.object({ followed: z.number(), of: z.number() }),
  repeats: z.int(),
  calls: z.int(),
});

const outcomeSchema = named.extend({
  succeeded: z.boolean().nullable(),
  timedOut: z.boolean(),
  seconds: z.number(),
  declined: z.int(),
  tokens: z.object({ input: z.number(), output: z.number() }).nullable(),
  check: z.object({ exit: z.int(), output: z.string() }).nullable(),
  model: z.string().nullable(),
  started: z.string(),
  fingerprints,
  lostTries: z.int().optional(),
  personal: z.boolean().optional(),
  /** Where masking has changed the figures: those of the transcript as it was, and a hash of how it was read. */
  unmasked: figures.extend({ reading: z.string() }).optional(),
});

const cause = { reason: z.string(), tokens: z.number() };
const trySchema = z.object({ ...cause, started: z.string().optional(), fingerprints: fingerprints.optional() });

/** The last reason, and the tokens of all tries. Without a list of them, that is all that is known. */
const lossSchema = named.extend({ ...cause, tries: z.array(trySchema).optional() });

export type StoredRun = z.infer<typeof outcomeSchema>;
export type StoredTry = z.infer<typeof trySchema>;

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
  runOf(slot: Slot): StoredRun | undefined {
    const folder = this.folderOf(slot);
    if (!existsSync(folder)) return undefined;
    const outcome = readStored(join(folder, OUTCOME), outcomeSchema);
    if (outcome && existsSync(join(folder, TRANSCRIPT))) return outcome;
    if (readdirSync(folder).every((name) => RUN_PART.test(name))) return undefined;
    throw new UserError(`${folder} holds no finished run, but files of another kind. Move it, or give another --out.`);
  }

  /** The earliest first. */
  lostTriesOf(slot: Slot): StoredTry[] {
    const loss = readStored(this.lossFile(slot), lossSchema);
    return loss ? (loss.tries ?? [{ reason: loss.reason, tokens: loss.tokens }]) : [];
  }

  /** `fill` writes the run's files into the folder that it is given. */
  place(slot: Slot, fill: (folder: string) => void): void {
    const folder = this.folderOf(slot);
    try {
      fill(this.draft);
      mkdirSync(dirname(folder), { recursive: true });
      if (!this.runOf(slot)) rmSync(folder, { recursive: true, force: true });
      renameSync(this.draft, folder);
    } finally {
      rmSync(this.draft, { recursive: true, force: true });
    }
  }

  save(slot: Slot, files: RunFiles, outcome: StoredRun): void {
    this.place(slot, (folder) => writeFiles(folder, new Map([...files, [OUTCOME, versioned(outcome)]])));
  }

  /** A try that is there already is not added again. */
  addLostTries(slot: Slot, more: StoredTry[]): void {
    const all = [...this.lostTriesOf(slot), ...more];
    const tries = [...new Map(all.map((each) => [`${each.started} ${each.reason}`, each])).values()];
    const loss = {
      ...nameOf(slot),
      reason: tries.at(-1)?.reason,
      tokens: sum(tries.map(({ tokens }) => tokens)),
      tries,
    };
    if (more.length > 0) writeAtomically(this.lossFile(slot), versioned(loss));
  }
}

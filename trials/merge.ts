import { cpSync } from 'node:fs';
import { causeOf, UserError } from '../lib/text/user-error.ts';
import { labelOf, type Plan, slotsOf } from './plan.ts';
import { Results } from './results.ts';
import { finishedIn } from './standing.ts';

/** Copies the runs of other folders, such as those of shards. All are checked before one is copied. */
export function mergeInto(results: Results, folders: string[], plan: Plan): void {
  const sources = folders.map((folder) => new Results(folder));
  const known = new Map<string, { started: string; folder: string }>();
  const fresh = [results, ...sources].flatMap((source) =>
    finishedIn(source, plan).flatMap(({ slot, outcome: { started } }) => {
      const [earlier, folder] = [known.get(labelOf(slot)), source.folderOf(slot)];
      if (earlier && earlier.started !== started)
        throw new UserError(`${earlier.folder} and ${folder} are two runs with one name. Delete one of them.`);
      known.set(labelOf(slot), earlier ?? { started, folder });
      return earlier || source === results ? [] : [{ slot, folder }];
    }),
  );
  try {
    results.create();
    for (const { slot, folder } of fresh) results.place(slot, (draft) => cpSync(folder, draft, { recursive: true }));
    for (const slot of slotsOf(plan))
      results.addLostTries(
        slot,
        sources.flatMap((source) => source.lostTriesOf(slot)),
      );
  } catch (error) {
    throw new UserError(`Cannot merge into ${results.folder}: ${causeOf(error)}. Mend that, and merge again.`);
  }
}

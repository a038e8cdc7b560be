import { chmodSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

const MAX_CACHE_BYTES = 512 * 1024 * 1024;
/** Nothing else is ever removed. */
const ENTRY = /^[\da-f]{40}\.(?:digest|lineless)$/;

/** The folder for digests inside `cache`, made ready for its owner alone. Undefined where there can be none. */
export function openCache(cache: string): string | undefined {
  const folder = join(cache, 'digests');
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { uid, mode } = statSync(folder);
    if (uid !== (process.getuid?.() ?? uid)) return undefined;
    if (mode & 0o077) chmodSync(folder, 0o700);
    return folder;
  } catch {
    return undefined;
  }
}

/** Removes the entries that were written longest ago, until the rest fit. */
export function prune(folder: string, limit = MAX_CACHE_BYTES): void {
  try {
    const entries = readdirSync(folder)
      .filter((name) => ENTRY.test(name))
      .flatMap((name) => {
        const stats = statSync(join(folder, name), { throwIfNoEntry: false });
        // A small file still takes a whole block of the disk.
        return stats ? [{ name, size: Math.max(stats.size, 4096), written: stats.mtimeMs }] : [];
      });
    let total = 0;
    for (const { name, size } of entries.sort((a, b) => b.written - a.written)) {
      total += size;
      if (total > limit) rmSync(join(folder, name), { force: true });
    }
  } catch {
    // The next run that writes tries again.
  }
}

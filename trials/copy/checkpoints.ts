// Saves and restores a copy's files. Only what has changed is copied: the bytes of the rest are still in the original.
import {
  chmodSync,
  constants,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  rmdirSync,
  type Stats,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { UserError } from '../../lib/text/user-error.ts';
import { type Content, type Contents, contentAt, copyFile, hasStamp, stampOf } from './files.ts';
import { pacer } from './walk.ts';

type Saved =
  Checkpoint | { kind: 'file'; content: Content } | { kind: 'link'; target: string } | { kind: 'socket or pipe' };

/** A folder as it was. */
export interface Checkpoint {
  kind: 'folder';
  mode: number;
  entries: Map<string, Saved>;
}

const below = (folder: string, name: string) => (folder ? `${folder}/${name}` : name);

export class Checkpoints {
  private readonly pace: ReturnType<typeof pacer>;
  private stored = 0;

  constructor(
    private readonly top: string,
    private readonly store: string,
    private readonly contents: Contents,
    signal: AbortSignal | undefined,
  ) {
    this.pace = pacer(signal);
  }

  async save(): Promise<Checkpoint> {
    mkdirSync(this.store, { recursive: true });
    const checkpoint = await this.saveFolder('', lstatSync(this.top));
    await this.tick();
    return checkpoint;
  }

  async restore(checkpoint: Checkpoint): Promise<void> {
    await this.put('', checkpoint);
    await this.tick();
  }

  /** A file system's clock moves in steps, and a second write within one step would leave a stamp as it is. */
  private async tick(): Promise<void> {
    const now = () => {
      writeFileSync(`${this.store}-clock`, 'now');
      return lstatSync(`${this.store}-clock`).ctimeMs;
    };
    for (const start = now(); now() === start; ) await setTimeout(1);
  }

  private placeOf(path: string): string {
    return path ? `${this.top}/${path}` : this.top;
  }

  private async saveFolder(folder: string, { mode }: Stats): Promise<Checkpoint> {
    const entries = new Map<string, Saved>();
    for (const name of readdirSync(this.placeOf(folder))) {
      const path = below(folder, name);
      const stats = lstatSync(this.placeOf(path), { throwIfNoEntry: false });
      if (stats)
        entries.set(name, stats.isDirectory() ? await this.saveFolder(path, stats) : this.saveOne(path, stats));
      await this.pace();
    }
    return { kind: 'folder', mode, entries };
  }

  private saveOne(path: string, stats: Stats): Saved {
    if (stats.isSymbolicLink()) return { kind: 'link', target: readlinkSync(this.placeOf(path)) };
    if (!stats.isFile()) return { kind: 'socket or pipe' };
    const known = this.contentOf(path, stats);
    if (known) return { kind: 'file', content: known };
    const file = `${this.store}/${++this.stored}`;
    copyFile(this.placeOf(path), file, stats);
    const content = contentAt(file, lstatSync(file));
    this.contents.set(path, { stamp: stampOf(stats), content });
    return { kind: 'file', content };
  }

  private contentOf(path: string, stats: Stats): Content | undefined {
    const known = this.contents.get(path);
    return known && hasStamp(stats, known.stamp) ? known.content : undefined;
  }

  private isAsSaved(path: string, stats: Stats, saved: Saved | undefined): boolean {
    if (stats.isDirectory()) return saved?.kind === 'folder';
    if (stats.isFile()) return saved?.kind === 'file' && saved.content === this.contentOf(path, stats);
    if (stats.isSymbolicLink()) return saved?.kind === 'link' && saved.target === readlinkSync(this.placeOf(path));
    return saved?.kind === 'socket or pipe';
  }

  /** Makes a path as it was saved, or removes it. What is in the way is unlinked first, and never written through. */
  private async put(path: string, saved: Saved | undefined): Promise<void> {
    const place = this.placeOf(path);
    const stats = lstatSync(place, { throwIfNoEntry: false });
    const stays = stats !== undefined && this.isAsSaved(path, stats, saved);
    if (stats && !stays) await this.remove(path, stats);
    if (saved?.kind === 'folder') {
      if (!stays) mkdirSync(place);
      await this.fill(path, saved.entries, stays ? stats : lstatSync(place));
      chmodSync(place, saved.mode);
    }
    if (saved?.kind === 'link' && !stays) symlinkSync(saved.target, place);
    if (saved?.kind === 'file' && !stays) this.bringBack(path, saved.content);
  }

  private async fill(folder: string, entries: Map<string, Saved>, { mode }: Stats): Promise<void> {
    const place = this.placeOf(folder);
    if (~mode & constants.S_IRWXU) chmodSync(place, mode | constants.S_IRWXU);
    for (const name of new Set([...readdirSync(place), ...entries.keys()])) {
      await this.put(below(folder, name), entries.get(name));
      await this.pace();
    }
  }

  private async remove(path: string, stats: Stats): Promise<void> {
    const place = this.placeOf(path);
    if (!stats.isDirectory()) return unlinkSync(place);
    await this.fill(path, new Map(), stats);
    rmdirSync(place);
  }

  private bringBack(path: string, content: Content): void {
    const stats = lstatSync(content.file, { throwIfNoEntry: false });
    if (stats?.size !== content.size || stats.mtimeMs !== content.mtimeMs)
      throw new UserError(
        `${content.file} has changed since it was copied. Start again, and leave it alone meanwhile.`,
      );
    copyFile(content.file, this.placeOf(path), stats);
    this.contents.set(path, { stamp: stampOf(lstatSync(this.placeOf(path))), content });
  }
}

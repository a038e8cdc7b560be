import type { JsonObject } from '../lib/files/json.ts';
import type { TimelineEntry } from './timeline.ts';
import type { View } from './view.ts';

export interface Context {
  emit(entry: TimelineEntry): void;
  /** The transcript's own name. */
  name: string;
  /** The name of the folder that holds the transcript. */
  folder: string;
  /** A small file's text, by its path from the transcript's folder. */
  beside(path: string): string | undefined;
  /** A quick test that every text with a marker passes. */
  mayHoldLine(text: string): boolean;
  /** Nobody needs the `hook-run` events, so a reader may spare itself their making. */
  withoutRuns?: boolean;
  /** False where nothing depends on what a call that succeeded gave back, so a reader may leave that undecoded. */
  needsOutput?: ((call: string, agent: string | undefined) => boolean) | undefined;
}

export interface Reader {
  /** Emits the record's events. False when its shape is not understood; a record that is known and dull is true. */
  read(record: JsonObject, row: number): boolean;
  /** As `read`, from a reader that asks for each field by name. A row is then decoded only as far as it asks. */
  readView?(record: View, row: number): boolean;
  /** True only where `readView` would be, but it emits nothing. It spares the reading of a row that nobody needs. */
  understands?(record: View): boolean;
  /** Emits whatever was held back. */
  end?(): void;
  /** After the end: what this file turned out not to record, where that keeps its lines from being measured. */
  gap?(): string | undefined;
}

interface History {
  /** The folders, or databases, in which the host keeps its sessions. */
  folders(env: NodeJS.ProcessEnv, home: string): string[];
  /** Where the host has a subfolder for each project: whether it is `root`'s, is not, or (undefined) may be. */
  owns?(subfolder: string, root: string): boolean | undefined;
}

/** A folder from a setting in which the host reads `~` as the home folder. */
export const fromHome = (folder: string, home: string): string => folder.replace(/^~(?=$|[\\/])/, () => home);

/** A database that holds the sessions of every project, where other formats have a file of JSON for each. */
export interface Store {
  /** What its file is called. */
  name: RegExp;
  /** Tells it from the first bytes of a file that has another name. */
  recognises(head: Buffer): boolean;
  /** The other files that hold a part of it. */
  companions(path: string): string[];
  /** The records of the sessions that started in a wanted folder. It throws a UserError where they cannot be had. */
  records(path: string, isWanted: (cwd: string) => boolean): AsyncIterable<StoredRecord>;
}

/** The record is undefined where it is damaged. The row is the number that finds it in the database. */
export type StoredRecord = [record: JsonObject | undefined, row: number];

export interface Format {
  title: string;
  host: string;
  recognises(record: JsonObject): boolean;
  /** Formats that share this function may also share their first record, and then the second tells them apart. */
  open(context: Context): Reader;
  /** A lesser view of a run, dropped where the host's own session file of that run is read too. */
  secondary?: boolean;
  /** Why no line can be measured in it. */
  unmeasurable?: string;
  /** Where a file is one JSON document: the keys of its lists of records. A reader gets the rest of it as a record too. */
  lists?: string[];
  /** The name of the folder in which the host saves long outputs whole. */
  sideFolder?: string;
  /** The paths of what else the host keeps among its transcripts, which is passed over without a word. */
  otherFiles?: RegExp;
  history?: History;
  store?: Store;
  /** Lets a file without a marker be passed over. A format without this has every row parsed. */
  scan?: {
    /** Text by which a row points to a side file, which can hold a line although no row has a marker. */
    pointer?: string;
    /** A record gives the texts of its outputs whatever came before it, so a marker elsewhere in it can be dismissed. */
    standsAlone?: boolean;
  };
}

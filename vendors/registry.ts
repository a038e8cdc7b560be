import { atif } from './atif/index.ts';
import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import { copilot } from './copilot/index.ts';
import { cursor } from './cursor/index.ts';
import { droid } from './droid/index.ts';
import type { Format } from './format.ts';
import { gemini } from './gemini/index.ts';
import { neutral } from './neutral/index.ts';
import { opencode } from './opencode/index.ts';
import { pi } from './pi/index.ts';
import { qwen } from './qwen/index.ts';
import type { Vendor } from './vendor.ts';
import { vscode } from './vscode/index.ts';

// Each of the first four has records that would pass for those of a later one.
const AGENTS = { qwen, droid, cursor, vscode, claude, codex, gemini, copilot, opencode, pi };

/** A file has the first format, in this order, that recognises one of its opening records. */
const VENDORS = { neutral, ...AGENTS, atif: atif(AGENTS) } satisfies Record<string, Vendor>;

type Vendors = typeof VENDORS;
type Having<Part extends keyof Vendor> = {
  [Name in keyof Vendors]: Part extends keyof Vendors[Name] ? Name : never;
}[keyof Vendors];

/** One part of each vendor that has it, by the vendor's name. */
function partsOf<Part extends keyof Vendor>(part: Part): Record<Having<Part>, NonNullable<Vendor[Part]>> {
  const entries = Object.entries<Vendor>(VENDORS).flatMap(([name, vendor]) =>
    vendor[part] ? [[name, vendor[part]]] : [],
  );
  return Object.fromEntries(entries);
}

export type FormatName = { [Name in keyof Vendors]: keyof Vendors[Name]['formats'] }[keyof Vendors];
export const FORMATS: Record<FormatName, Format> = Object.assign({}, ...Object.values(partsOf('formats')));
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

export const SIDE_FOLDERS = Object.values(FORMATS).flatMap(({ sideFolder }) => sideFolder ?? []);

export type HostName = Having<'hook'>;
export const HOSTS = partsOf('hook');
export const HOST_NAMES = Object.keys(HOSTS) as HostName[];
export const isHostName = (name: string): name is HostName => Object.hasOwn(HOSTS, name);

export const LAUNCHERS = partsOf('launch');
export const ENDINGS = partsOf('ending');

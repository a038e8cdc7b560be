import type { JsonObject } from '../lib/files/json.ts';
import type { EndingReader } from './ending.ts';
import type { Context, Format } from './format.ts';
import type { Host } from './host.ts';
import type { Launcher } from './launcher.ts';
import type { EventBase, TimelineEvent } from './timeline.ts';
import type { Tools } from './tools.ts';

/** Gives the calls and results inside a call that runs a script of tools. Undefined for any other call. */
export type Unfold = (
  call: { id: string; name: string; input: JsonObject; output: string | undefined; base: EventBase; model?: string },
  context: Context,
) => TimelineEvent[] | undefined;

/** All that is known about one agent product. */
export interface Vendor {
  /** Its kinds of transcript, by the names that reports give them. */
  formats: Record<string, Format>;
  /** What its tools do, by their names. */
  tools?: Tools;
  /** How its scripts are read where another format records them. */
  unfold?: Unfold;
  /** How its hooks are installed, heard and answered. */
  hook?: Host;
  /** How a trial starts it. */
  launch?: Launcher;
  /** How a trial tells that it broke down. */
  ending?: EndingReader;
}

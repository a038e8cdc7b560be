import type { EndingReader } from './ending.ts';
import type { Format } from './format.ts';
import type { Host } from './host.ts';
import type { Launcher } from './launcher.ts';
import type { Tools } from './tools.ts';

/** All that is known about one agent product. */
export interface Vendor {
  /** Its kinds of transcript, by the names that reports give them. */
  formats: Record<string, Format>;
  /** What its tools do, by their names. */
  tools?: Tools;
  /** How its hooks are installed, heard and answered. */
  hook?: Host;
  /** How a trial starts it. */
  launch?: Launcher;
  /** How a trial tells that it broke down. */
  ending?: EndingReader;
}

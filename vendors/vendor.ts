import type { Format } from './format.ts';
import type { Host } from './host.ts';

/** All that is known about one agent product. */
export interface Vendor {
  /** Its kinds of transcript, by the names that reports give them. */
  formats: Record<string, Format>;
  /** How its hooks are installed, heard and answered. */
  hook?: Host;
}

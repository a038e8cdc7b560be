import type { JsonObject } from '../lib/files/json.ts';
import type { Tokens } from './timeline.ts';

/** What the JSON rows of an unattended run say about its end. */
export interface Ending {
  session?: string | undefined;
  /** Why the agent broke down, in its own words: no login, a rate limit, an error of its service. */
  breakdown?: string | undefined;
  /** Why it was waiting to ask its service again, if that is the last that it did. */
  outage?: string | undefined;
  /** It used up a limit on its turns or spending, which is a result like any other. */
  exhausted?: boolean;
  /** The host's own total, which also holds the calls that leave no row, such as those for compaction. */
  billed?: Tokens | undefined;
}

/** Undefined for another host's rows. `lastWords` is its standard error, if it wrote there after its last row. */
export type EndingReader = (rows: JsonObject[], lastWords: string) => Ending | undefined;

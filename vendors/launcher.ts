import type { JsonObject } from '../lib/files/json.ts';

export interface Launch {
  /** The copy of the project in which the agent starts. */
  folder: string;
  model: string | undefined;
  /** The permissions that the config names, in the agent's own terms. */
  allow: string[];
}

/** A short exchange of JSON rows with the program before a run, in which no model is called. */
export interface Probe {
  args(launch: Launch): string[];
  requests(launch: Launch): object[];
  /** The arguments that the run needs, or undefined while the rows printed so far hold no answer. */
  answer(rows: JsonObject[], launch: Launch): string[] | undefined;
}

/** What the JSON rows that a run printed say about it. */
interface Ending {
  session: string | undefined;
  /** Why the agent broke down, in its own words: no login, a rate limit, an error of its service. */
  breakdown: string | undefined;
  /** It used up a limit on its turns or spending, which is an outcome like any other. */
  exhausted?: boolean;
}

/** How an agent is run unattended. The prompt goes to its standard input, where no text is taken for a flag. */
export interface Launcher {
  program: string;
  install: string;
  /** An `allow` list that lets it edit files and run `nextline`. */
  allowExample: string[];
  /** Where `allow` is one mode and no list of tools, the modes. */
  modes?: string[];
  probe?: Probe;
  args(launch: Launch): string[];
  ending(rows: JsonObject[]): Ending;
  /** Matches the end of the path of a session's own file, which unlike the stream holds what the hooks said. */
  sessionFile(session: string): string;
}

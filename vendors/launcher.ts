import type { JsonObject } from '../lib/files/json.ts';

export interface Launch {
  /** Where the agent starts, and the top of that repository. */
  folder: string;
  top: string;
  /** A private folder for the files that a start needs. */
  aside: string;
  home: string;
  env: NodeJS.ProcessEnv;
  model: string | undefined;
  /** The permissions that the config names, in the agent's own terms. */
  allow: string[];
  /** The person's own set-up takes part. */
  personal: boolean;
}

/** What starts the agent. No secret goes into `args`, which every user of the machine can read. */
export interface Start {
  args: string[];
  env?: Record<string, string>;
  /** Texts to write first, by their paths. */
  files?: Record<string, string>;
}

/** A short exchange of JSON rows with the program before a run, in which no model is called. */
export interface Probe {
  args(launch: Launch): string[];
  requests(launch: Launch): object[];
  /** The arguments that the run needs, or undefined while the rows printed so far hold no answer. */
  answer(rows: JsonObject[], launch: Launch): string[] | undefined;
}

/** How an agent is run unattended. The prompt goes to its standard input, where no text is taken for a flag. */
export interface Launcher {
  program: string;
  install: string;
  /** An `allow` list that lets it edit files and run `nextline`. */
  allowExample: string[];
  /** Where `allow` is one mode and no list of tools, the modes. */
  modes?: string[];
  /** What of the person's set-up it has a switch to keep out, and what stays in. */
  personal: { out: string; in: string };
  probe?: Probe;
  start(launch: Launch): Start;
  /** Matches the end of the path of a session's own file, which unlike the stream holds what the hooks said. */
  sessionFile(session: string): string;
}

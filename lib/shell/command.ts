export interface Word {
  /** Unquoted, with the variables that the command line itself sets filled in. */
  text: string;
  /** Holds an expansion whose value only the shell knew; `text` has it as typed. */
  dynamic: boolean;
  /** `text` with what the line itself gave its variables, where that is dynamic too: `fix/$N` after `B=fix/$N`. */
  assigned?: string;
}

/** One program with its arguments, after wrappers such as `timeout`, `npx` and `bash -c` have fallen away. */
export interface SimpleCommand {
  /** The base name. Empty for a bare redirect. */
  program: string;
  /** The program as typed, such as `./bin/reel`. */
  name: Word;
  args: Word[];
  /** Where it runs, following `cd`. Relative when the start was not given or a `cd` cannot be followed. */
  dir: string;
  /** Targets of `>` and `>>`, and of `<`, resolved against `dir`. */
  writes: string[];
  reads: string[];
  /** The text of its here-documents and here-strings. */
  input: string;
  /** Its input comes from a pipe. */
  piped: boolean;
  /** Its standard output goes to a file or into `$(...)`. */
  captured: boolean;
  /** Started with `&`. */
  background: boolean;
  /** The variables that the line exports to it or sets in front of it. Absent if there are none. */
  env?: Record<string, Word>;
  /** As typed, with its wrappers. */
  text: string;
}

export interface CommandLine {
  /** In the order in which they would run. */
  commands: SimpleCommand[];
  /** The working directory once it has run. */
  endDir: string;
  /** False after a syntax error or past a limit: `commands` is then only what could be made out. */
  complete: boolean;
}

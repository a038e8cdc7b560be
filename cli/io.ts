import type { Readable } from 'node:stream';

interface Output {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
}

/** The part of `process` that commands use, so that tests can pass their own. */
export interface Io {
  cwd(): string;
  env: NodeJS.ProcessEnv;
  stdin: Readable;
  stdout: Output;
  stderr: Output;
  exitCode?: number | string | null | undefined;
}

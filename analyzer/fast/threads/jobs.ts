import { auditFile } from '../../audit/file.ts';
import type { Digest, Scope } from '../../digest/digest.ts';
import { judgeFile } from '../../judge/file.ts';
import type { Settings } from '../../settings.ts';

interface Job {
  scope(settings: Settings): Scope;
  /** Gives plain data. `file` is the name by which reports call the digest's file. */
  run(digest: Digest, file: string, settings: Settings): object;
}

/** What can be made of each file's digest. A thread is told a job's name, since a function cannot be sent to it. */
export const JOBS = {
  judge: {
    scope: ({ markers, hints, everySession }) => ({ markers, hints, depth: everySession ? 'sessions' : 'lines' }),
    run: judgeFile,
  },
  audit: {
    scope: ({ markers }) => ({ markers, hints: true, depth: 'details' }),
    run: auditFile,
  },
} satisfies Record<string, Job>;

export type JobName = keyof typeof JOBS;
export type JobResult<Name extends JobName> = ReturnType<(typeof JOBS)[Name]['run']>;

import type { Analysis } from '../analyzer/analysis.ts';
import { type AnalyzeOptions, analyzeInputs } from '../analyzer/analyze.ts';
import { type AuditOptions, auditInputs } from '../analyzer/audit/audit.ts';
import type { Audit } from '../analyzer/audit/result.ts';
import { discover, type Inputs } from '../analyzer/read/discover.ts';
import { findHistory } from '../analyzer/read/history.ts';
import { oneLine, plural } from '../lib/text/printable.ts';
import { UserError } from '../lib/text/user-error.ts';
import type { Io } from './io.ts';
import type { ReadingFlags } from './options.ts';

const QUIET_MS = 500;
const REFRESH_MS = 100;

/** The files that the paths name or, with no path, the agents' own history. */
export async function inputsOf(paths: string[], flags: ReadingFlags, io: Io): Promise<Inputs> {
  if (paths.length > 0) {
    if (flags.allProjects)
      throw new UserError('--all-projects reads agent history, so it takes no path. Drop one of the two.');
    return discover(paths, io.cwd(), paths.includes('-') ? io.stdin : undefined);
  }
  const history = await findHistory(io.cwd(), io.env, flags.allProjects === true);
  const rows = history.looked.map(
    ({ title, folder, files }) => `  ${title}: ${plural(files, 'file')} in ${oneLine(folder)}\n`,
  );
  const others = history.worktrees.length > 0 ? ` and ${plural(history.worktrees.length, 'other worktree')}` : '';
  io.stderr.write(
    `Reading the history of ${flags.allProjects ? 'all projects' : oneLine(history.project)}${others}\n${rows.join('')}\n`,
  );
  return history;
}

export const analyzeWithProgress = (inputs: Inputs, options: AnalyzeOptions, io: Io): Promise<Analysis> =>
  withProgress(io, (onProgress) => analyzeInputs(inputs, { ...options, onProgress }));

export const auditWithProgress = (inputs: Inputs, options: AuditOptions, io: Io): Promise<Audit> =>
  withProgress(io, (onProgress) => auditInputs(inputs, { ...options, onProgress }));

/** Calls `read`, with a progress line on a terminal once the run turns out to be long. */
async function withProgress<Result>(
  io: Io,
  read: (onProgress: AnalyzeOptions['onProgress']) => Promise<Result>,
): Promise<Result> {
  let due = Date.now() + QUIET_MS;
  let drawn = false;
  const clear = () => drawn && io.stderr.write('\r\x1b[K');
  const onProgress: AnalyzeOptions['onProgress'] = ({ files, totalFiles, share }) => {
    if (Date.now() < due) return;
    [due, drawn] = [Date.now() + REFRESH_MS, true];
    io.stderr.write(`\r\x1b[KReading: ${Math.floor(100 * share)}%, ${files} of ${totalFiles} files`);
  };
  process.once('exit', clear);
  try {
    return await read(io.stderr.isTTY ? onProgress : undefined);
  } finally {
    process.off('exit', clear);
    clear();
  }
}

import { isAbsolute, relative, resolve, sep } from 'node:path';
import type { Place } from '../../analyzer/showing.ts';
import { clip, plural, printable } from '../../lib/text/printable.ts';
import { published } from '../share.ts';
import { type Checked, failureDetail, having } from './checked.ts';

/** GitHub shows this many errors of one step, and this much of each. */
const MAX_ERRORS = 10;
const MAX_MESSAGE = 4096;

export interface Folders {
  /** What the names of transcripts start from. */
  cwd: string;
  /** What the paths of annotations start from. */
  workspace: string;
}

const data = (text: string) => clip(printable(text), MAX_MESSAGE).replace(/[%\r\n]/g, encodeURIComponent);
const property = (text: string) => data(text).replace(/[:,]/g, encodeURIComponent);

/** GitHub can point only at a file in the workspace. */
function locationOf({ file, row }: Place, { cwd, workspace }: Folders): string {
  const path = relative(workspace, resolve(cwd, file));
  const isOutside = file === '-' || isAbsolute(path) || path.split(sep)[0] === '..';
  return isOutside ? '' : `file=${property(path.split(sep).join('/'))},line=${row},`;
}

/** Workflow commands that GitHub Actions shows as annotations. Where there are too many, the last counts the rest. */
export function githubAnnotations(checked: Checked, folders: Folders): string {
  const failed = having(checked.gate, 'failed');
  const shared = published(checked);
  const details = having(shared.gate, 'failed').map((outcome) => failureDetail(outcome, shared));
  const shown = failed.length > MAX_ERRORS ? failed.slice(0, MAX_ERRORS - 1) : failed;
  const rows = shown.map((outcome, at) => {
    const title = property(`nextline: ${outcome.rule}`);
    return `::error ${locationOf(outcome.place, folders)}title=${title}::${data(details[at] ?? '')}\n`;
  });
  const rest = failed.length - shown.length;
  if (rest > 0) rows.push(`::error title=nextline::And ${plural(rest, 'more fault')}. The log lists them all.\n`);
  return rows.join('');
}

import { numberIn, statusOf } from '../fields.ts';
import type { EventBase, Result } from '../timeline.ts';

export const POINTER = 'Full command output saved to: ';
const SAVED = new RegExp(`^${POINTER}(.+?)(?: \\(\\w+\\))?$`, 'm');
const FAILED = /^Error: Command failed \(exit code: (-?\d+)\)\n?/;
const ENDED = /\[Process exited with code (-?\d+)\]\s*$/;
const BACKGROUND = /^Background process started [\s\S]*^Output: (.+)$/m;
const CANCELLED = /^(?:Error: )?Tool execution (?:was )?(?:cancelled|interrupted)/i;

/** `report` is what the model got. */
export function resultOf(base: EventBase, call: string, report: string, isError: boolean): Result {
  const tail = report.slice(-1000);
  const exit = numberIn(tail, ENDED) ?? numberIn(report, FAILED);
  const sideFile = SAVED.exec(tail)?.[1];
  const failure = CANCELLED.test(report) ? 'declined' : 'failed';
  return {
    type: 'result',
    ...base,
    call,
    text: report.replace(FAILED, '').replace(ENDED, ''),
    exit,
    status: statusOf(exit) ?? (isError ? failure : undefined),
    sideFile,
    cut: sideFile !== undefined,
    task: report.startsWith('Background process') ? BACKGROUND.exec(report)?.[1] : undefined,
  };
}

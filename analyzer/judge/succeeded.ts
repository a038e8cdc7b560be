import type { Step } from '../digest/digest.ts';
import { partsOf } from '../digest/step.ts';

/** Whether nothing but `&&` stands between the parts from `first` on. */
function restNeedsSuccess(step: Step, first: number): boolean {
  const parts = partsOf(step);
  const mayPipe = /\bpipefail\b/.test(step.text);
  let end = step.text.length;
  for (let index = parts.length - 1; index >= first; index--) {
    const { text } = parts[index]?.command ?? { text: '' };
    const start = step.text.lastIndexOf(text, end - text.length);
    const between = step.text.slice(start + text.length, end).replace(/\d?>&?\s*\S+|[\s\\)"']/g, '');
    const isLast = index === parts.length - 1;
    if (start < 0 || !(isLast ? /^;?$/.test(between) : between === '&&' || (mayPipe && between === '|'))) return false;
    end = start;
  }
  return true;
}

/** Whether one part of a call succeeded. Null where the host records no outcome, or that of another part hides it. */
export function succeededAt(step: Step, index: number): boolean | null {
  const parts = partsOf(step);
  const part = parts[index];
  if (step.status === undefined || part?.command.background) return null;
  if (parts.length <= 1 || step.status === 'denied' || step.status === 'declined') return step.status === 'ok';
  if (step.status === 'ok') return restNeedsSuccess(step, index) ? true : null;
  const othersCannotFail = parts.every((other) => other === part || /^(?:cd|export|set)$/.test(other.program));
  return othersCannotFail ? false : null;
}

import { numberIn, splitTagged, statusOf, unescapeXml } from '../fields.ts';
import { hookHeard } from '../hook-heard.ts';
import type { EventBase, Result, TimelineEvent } from '../timeline.ts';

export const POINTER = 'The full output has been saved to: ';
const CUT = new RegExp(`^Tool output was too large and has been truncated\\.\\n${POINTER}(.+)`);
const HEADER = /^Directory: .*\nOutput: /m;
const TRAILER = /^Exit Code: .*\nSignal: .*\n(?:Background PIDs: .*\n)?Process Group PGID: .*$/gm;
const BACKGROUND = /^Background shell started\.[\s\S]{0,300}?^output file: (.+)/m;

/** What a command printed, out of the form in which Qwen Code reports it, and what was appended to that form. */
export function unwrapped(report: string): { text: string; exit?: number; appended: string } | undefined {
  const trailer = [...report.matchAll(TRAILER)].at(-1);
  if (!trailer) return undefined;
  const body = report.slice(0, trailer.index);
  const header = HEADER.exec(body);
  const error = body.lastIndexOf('\nError: ');
  return {
    text: body.slice(header ? header.index + header[0].length : 0, error < 0 ? undefined : error),
    exit: numberIn(trailer[0], /^Exit Code: (\d+)/),
    appended: report.slice(trailer.index + trailer[0].length),
  };
}

/** `isShell`: only a command's report has a set end, after which a hook's context can be told from the output. */
export function resultEvents(
  base: EventBase,
  call: string,
  report: string,
  { failed, isShell, notices = [] }: { failed: boolean; isShell: boolean; notices?: string[] },
): [Result, ...TimelineEvent[]] {
  const shell = isShell ? unwrapped(report) : undefined;
  const sideFile = CUT.exec(report)?.[1];
  const task = BACKGROUND.exec(report)?.[1];
  const status = task ? undefined : failed ? 'failed' : shell ? statusOf(shell.exit) : 'ok';
  const text = shell?.text ?? report;
  const cut = sideFile !== undefined;
  const result: Result = { type: 'result', ...base, call, text, status, exit: shell?.exit, sideFile, cut, task };
  const appended = splitTagged(shell?.appended ?? '', 'system-reminder').outside;
  const context = notices.reduce((rest, notice) => rest.replace(notice, ''), appended).trim();
  if (!context) return [result];
  const event = failed ? 'PostToolUseFailure' : 'PostToolUse';
  return [result, ...hookHeard({ ...base, key: base.key && `${base.key} hook` }, event, unescapeXml(context))];
}

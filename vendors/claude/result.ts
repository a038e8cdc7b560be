import { numberIn } from '../fields.ts';
import type { EventBase, Result } from '../timeline.ts';
import { type View, viewIn } from '../view.ts';
import { previewIn } from './preview.ts';

const DECLINED =
  /^(?:The user doesn't want to|Permission to use|Permission for this action was denied|Claude requested permissions|<tool_use_error>|\[Request interrupted)/;
/** Such as `Command running in background with ID: b1` and `Monitor started (task b1`. */
const BACKGROUND =
  /^(?:Command [^\n]{0,100}background(?:ed by user)? (?:with ID: |\(ID: )|Monitor started \(task )([\w-]+)/m;
/** A failure loses its middle, and in older versions a success loses its end. */
const CUT = /^\.\.\. \[\d+ (?:characters|lines) truncated\] \.\.\.$/m;

const withoutLastRow = (text: string) => text.slice(0, Math.max(0, text.lastIndexOf('\n')));

/** The history and stream-json each have their own way to say so. */
const neverRan = (call: string, record: View) =>
  record.get('toolDenialKind') ||
  record.objects('tool_result_meta').some((meta) => meta.get('id') === call && meta.get('non_execution_kind'));

/** `text` is what the model got, and `record` the row that holds it. */
export function resultOf(base: EventBase, call: string, text: string, failed: boolean, record: View): Result {
  const details = viewIn(record.get('toolUseResult') ?? record.get('tool_use_result'));
  const { row, time, agent, key } = base;
  const result: Result = { type: 'result', row, time, agent, key, call, text, status: 'ok', cut: false };
  if (failed) {
    result.exit = numberIn(text, /^Exit code (\d+)/);
    result.status =
      result.exit === undefined && (neverRan(call, record) || DECLINED.test(text)) ? 'declined' : 'failed';
  }
  if (text.startsWith('<retrieval_status>') || text.startsWith('<status>')) {
    result.text = text.replace(/<\/?(?:output|stdout|stderr)>/g, '\n');
  }
  const preview = previewIn(text);
  if (preview) {
    Object.assign(result, { cut: true, sideFile: preview.sideFile, full: details.optional('stdout') });
    // Under a low BASH_MAX_OUTPUT_LENGTH the preview is all that was kept, and it breaks off in the middle of a row.
    if (!text.includes('\n...\n</persisted-output>')) {
      result.text = withoutLastRow(withoutLastRow(text.trimEnd()));
      result.full = undefined;
    }
  } else if (text.includes('] ...') && CUT.test(text)) {
    result.cut = true;
    result.full = failed ? record.optional('toolUseResult') : details.optional('stdout');
  }
  const tail = text.slice(-1000);
  const mayGoOn = tail.includes('background') || tail.startsWith('Monitor');
  result.task = details.optional('backgroundTaskId') ?? (mayGoOn ? BACKGROUND.exec(tail)?.[1] : undefined);
  if (result.task) result.status = undefined;
  return result;
}

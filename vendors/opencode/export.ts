import type { JsonObject } from '../../files/json.ts';
import { resolvePath } from '../../shell/paths.ts';
import { integer, object, objects, optional, statusOf, string, timeOf } from '../fields.ts';
import type { Format } from '../format.ts';
import { type Call, type EventBase, type Result, TIMELINE_VERSION } from '../timeline.ts';
import { actionOf } from './tools.ts';

const isHeader = (record: JsonObject) =>
  'directory' in object(record.info) || string(object(record.info).id).startsWith('ses_');

/** One part holds a call and its result. Call ids may be redacted, so they are paired by `id`, which is made here. */
function pairOf(part: JsonObject, id: string, message: EventBase & Pick<Call, 'cwd' | 'model'>): [Call, Result] {
  const state = object(part.state);
  const [input, metadata, times] = [object(state.input), object(state.metadata), object(state.time)];
  const { cwd, model, ...base } = message;
  const name = string(part.tool);
  const key = times.start ? `${string(part.callID)} ${timeOf(times.start)} ${id.split(' ').at(-1)}` : undefined;
  const action = actionOf(name, input);
  const exit = integer(metadata.exit);
  const error = string(state.error);
  const refused = /rejected permission|rule which prevents|permission denied by/i.test(error);
  return [
    {
      type: 'call',
      ...base,
      key,
      id,
      name,
      model,
      cwd: input.workdir ? resolvePath(cwd ?? '.', string(input.workdir)) : cwd,
      ...action,
    },
    {
      type: 'result',
      ...base,
      time: timeOf(times.end) ?? base.time,
      key: key && `${key} out`,
      call: id,
      text: string(state.output) || error,
      exit,
      status: state.status === 'error' ? (refused ? 'declined' : 'failed') : statusOf(exit),
      full: metadata.truncated ? optional(metadata.output) : undefined,
      sideFile: optional(metadata.outputPath),
    },
  ];
}

export const opencodeExport: Format = {
  title: 'OpenCode export',
  host: 'opencode',
  lists: ['messages'],
  recognises: (record) =>
    ('messages' in record && isHeader(record)) || ('role' in object(record.info) && 'parts' in record),
  open({ emit }) {
    let agent: string | undefined;
    let directory: string | undefined;
    let count = 0;
    return {
      read(record, row) {
        const info = object(record.info);
        if (!Array.isArray(record.parts)) {
          [agent, directory] = [info.parentID ? string(info.id) : undefined, optional(info.directory)];
          if (info.id)
            emit({
              type: 'timeline',
              version: TIMELINE_VERSION,
              host: 'opencode',
              session: string(info.parentID ?? info.id),
              cwd: directory,
            });
          return isHeader(record);
        }
        const base: EventBase = { row, time: timeOf(object(info.time).created), agent };
        const parts = objects(record.parts);
        if (info.role === 'user') {
          const said = parts.filter((part) => part.type === 'text' && !part.synthetic).map((part) => string(part.text));
          const kind = parts.some((part) => part.type === 'compaction') ? 'compaction' : 'notification';
          emit(
            said.length > 0 ? { type: 'prompt', ...base, text: said.join('\n') } : { type: 'notice', ...base, kind },
          );
          return true;
        }
        emit({ type: 'notice', ...base, kind: 'reply' });
        const message = { ...base, cwd: optional(object(info.path).cwd) ?? directory, model: optional(info.modelID) };
        // A step is one reply of the model: all its calls come before any of its results.
        const results: Result[] = [];
        for (const [index, part] of [...parts, { type: 'step-start' }].entries()) {
          if (part.type === 'step-start') for (const result of results.splice(0)) emit(result);
          if (part.type !== 'tool') continue;
          const [call, result] = pairOf(part, `${count++} ${index}`, message);
          emit(call);
          results.push(result);
        }
        return info.role === 'assistant';
      },
    };
  },
};

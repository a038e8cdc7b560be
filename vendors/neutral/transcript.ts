import { isObject, type JsonObject } from '../../lib/files/json.ts';
import { UserError } from '../../lib/text/user-error.ts';
import { identifier, integer, objects, optional, statusOf, string, sumOf, timeOf } from '../fields.ts';
import type { Format } from '../format.ts';
import {
  type Action,
  type EventBase,
  type HookRun,
  type Notice,
  type Result,
  TIMELINE_VERSION,
  type TimelineEntry,
  type TimelineHeader,
} from '../timeline.ts';

const STATUSES: unknown[] = ['ok', 'failed', 'denied', 'declined'];

function actionOf({ tool, command, paths, task }: JsonObject): Action | undefined {
  if (tool === 'shell') return typeof command === 'string' ? { tool, command } : undefined;
  if (tool === 'read' || tool === 'write') return Array.isArray(paths) ? { tool, paths: paths.map(string) } : undefined;
  if (tool === 'poll') return { tool, task: identifier(task) };
  return tool === 'look' || tool === 'mcp' || tool === 'other' ? { tool } : undefined;
}

const flag = (value: unknown) => (typeof value === 'boolean' ? value : undefined);

function headerOf(record: JsonObject): TimelineHeader {
  if (integer(record.version) !== TIMELINE_VERSION)
    throw new UserError(`it is a timeline of version ${identifier(record.version)}, so upgrade nextline to read it`);
  const failures = objects(record.failures).map(({ fault, message, row, line }) => ({
    fault: string(fault),
    message: string(message),
    row: integer(row) ?? 1,
    line: optional(line),
  }));
  return {
    type: 'timeline',
    version: TIMELINE_VERSION,
    host: string(record.host) || 'unknown',
    session: optional(record.session),
    cwd: optional(record.cwd),
    rehearsal: flag(record.rehearsal) || undefined,
    failures: Array.isArray(record.failures) ? failures : undefined,
  };
}

function noticeOf({ kind, loaded }: JsonObject, base: EventBase): Notice {
  return {
    type: 'notice',
    ...base,
    kind: kind === 'reply' || kind === 'compaction' ? kind : 'notification',
    loaded: isObject(loaded) ? { path: string(loaded.path), text: string(loaded.text) } : undefined,
  };
}

function hookRunOf(record: JsonObject, base: EventBase): HookRun {
  const { outcome, characters } = record;
  return {
    type: 'hook-run',
    ...base,
    event: string(record.event) || 'hook',
    by: optional(record.by),
    outcome: outcome === 'error' || outcome === 'denied' ? outcome : 'ok',
    characters: sumOf(characters),
    delivered: sumOf(record.delivered ?? characters),
    cut: flag(record.cut),
    milliseconds: integer(record.milliseconds),
    error: optional(record.error),
  };
}

function entryOf(record: JsonObject, row: number): TimelineEntry | undefined {
  const { type } = record;
  const base: EventBase = { row, time: timeOf(record.time), agent: optional(record.agent), key: optional(record.key) };
  const output = { text: string(record.text), full: optional(record.full), sideFile: optional(record.sideFile) };
  switch (type) {
    case 'timeline':
      return headerOf(record);
    case 'prompt':
      return { type, ...base, text: output.text };
    case 'call': {
      const action = actionOf(record);
      const [reply, cwd, model] = [identifier(record.reply) || undefined, optional(record.cwd), optional(record.model)];
      return (
        action && {
          type,
          ...base,
          id: identifier(record.id),
          name: string(record.name) || action.tool,
          reply,
          cwd,
          model,
          skill: optional(record.skill),
          ...action,
        }
      );
    }
    case 'result': {
      const exit = integer(record.exit);
      const status = STATUSES.includes(record.status) ? (record.status as Result['status']) : statusOf(exit);
      return {
        type,
        ...base,
        call: identifier(record.call),
        ...output,
        status,
        exit,
        cut: flag(record.cut),
        task: identifier(record.task) || undefined,
      };
    }
    case 'hook':
      return { type, ...base, event: string(record.event) || 'hook', by: optional(record.by), ...output };
    case 'hook-run':
      return hookRunOf(record, base);
    case 'usage': {
      const [input, spoken] = [sumOf(record.input), sumOf(record.output)];
      return {
        type,
        ...base,
        input,
        output: spoken,
        of: identifier(record.of) || undefined,
        whole: flag(record.whole),
      };
    }
    case 'notice':
      return noticeOf(record, base);
    default:
      return undefined;
  }
}

export const neutralTimeline: Format = {
  title: 'nextline timeline',
  host: 'unknown',
  secondary: true,
  recognises: (record) => record.type === 'timeline' && 'version' in record,
  open: (context) => ({
    read(record, row) {
      const entry = entryOf(record, row);
      if (entry) context.emit(entry);
      return entry !== undefined;
    },
  }),
};

import type { Delivery, HookEvent, Reply, ToolCall, ToolResult } from '../../vendors/host.ts';
import type { Action } from '../../vendors/timeline.ts';
import { capped, type Row, type Trace } from '../state/trace.ts';

const callRow = ({ id, name, action, cwd, agent, model, reply }: ToolCall): Row => ({
  type: 'call',
  id,
  name,
  ...action,
  cwd,
  agent,
  model,
  reply: reply?.(),
});

/** Only what can hold a line is kept whole. A write echoes the file, which has no place in a trace. */
function keptOf({ tool }: Action, { text, status }: ToolResult): string {
  if (tool === 'write' && status !== 'failed') return '';
  return /^(?:shell|poll|mcp)$/.test(tool) ? text : capped(text);
}

function rowsOf(event: HookEvent, reply: Reply, trace: Trace): Row[] {
  switch (event.kind) {
    case 'start':
      return event.fresh ? [{ type: 'notice', kind: 'compaction' }] : [];
    case 'prompt':
      return [event.fromPerson ? { type: 'prompt', text: event.text } : { type: 'notice', kind: 'notification' }];
    case 'beforeTool': {
      // The call is written now, because one that a person or a rule turns down has no later event.
      const { id, agent } = event.call;
      const refusal: Row[] = reply.refuse ? [{ type: 'result', call: id, agent, text: '', status: 'denied' }] : [];
      return [callRow(event.call), ...refusal];
    }
    case 'afterTool': {
      const { id, agent, action, questions } = event.call;
      const { status, exit, task, cut, full, sideFile } = event.result;
      return [
        ...(trace.hasCall(id) ? [] : [callRow(event.call)]),
        {
          type: 'result',
          call: id,
          agent,
          text: keptOf(action, event.result),
          status,
          exit,
          task,
          cut,
          full,
          sideFile,
        },
        ...questions.flatMap(({ answer }): Row[] => (answer ? [{ type: 'prompt', text: answer, agent }] : [])),
      ];
    }
    default:
      return [];
  }
}

/** Writes down an event and what the hook said to it. */
export function traceDelivery({ recordedAs: event, events }: Delivery, reply: Reply, trace: Trace): void {
  const [first] = events;
  if (!first) return;
  const said = reply.refuse ?? reply.context;
  const agent = 'call' in first ? first.call.agent : 'agent' in first ? first.agent : undefined;
  trace.add([...rowsOf(first, reply, trace), ...(said ? [{ type: 'hook', event, text: said, agent } as const] : [])]);
}

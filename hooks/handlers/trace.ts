import type { Delivery, HookEvent, Reply, ToolCall } from '../../vendors/host.ts';
import type { Row, Trace } from '../state/trace.ts';

const callRow = ({ id, name, action, cwd, agent, model }: ToolCall): Row => ({
  type: 'call',
  id,
  name,
  ...action,
  cwd,
  agent,
  model,
});

function rowsOf(event: HookEvent, reply: Reply, trace: Trace): Row[] {
  switch (event.kind) {
    case 'start':
      return event.fresh ? [{ type: 'notice', kind: 'compaction' }] : [];
    case 'prompt':
      return [event.fromPerson ? { type: 'prompt', text: event.text } : { type: 'notice', kind: 'notification' }];
    case 'beforeTool': {
      // The call is written now, because one that a person or a rule turns down has no later event.
      const { id, agent } = event.call;
      const refusal: Row[] = reply.refuse
        ? [{ type: 'result', call: id, agent, text: reply.refuse, status: 'denied' }]
        : [];
      return [callRow(event.call), ...refusal];
    }
    case 'afterTool': {
      const { id, agent, action, questions } = event.call;
      const { text, status, exit, task } = event.result;
      return [
        ...(trace.hasCall(id) ? [] : [callRow(event.call)]),
        // A write only echoes the file, which has no place in a trace.
        {
          type: 'result',
          call: id,
          agent,
          text: action.tool === 'write' && status !== 'failed' ? '' : text,
          status,
          exit,
          task,
        },
        ...questions.flatMap(({ answer }): Row[] => (answer ? [{ type: 'prompt', text: answer, agent }] : [])),
      ];
    }
    default:
      return [];
  }
}

/** Writes down an event and what the hook said to it. */
export function traceDelivery({ name, events }: Delivery, reply: Reply, trace: Trace): void {
  const [first] = events;
  if (!first) return;
  const said = first.kind === 'beforeTool' ? reply.context : (reply.refuse ?? reply.context);
  const agent = 'call' in first ? first.call.agent : 'agent' in first ? first.agent : undefined;
  trace.add([
    ...rowsOf(first, reply, trace),
    ...(said ? [{ type: 'hook', event: name, text: said, agent } as const] : []),
  ]);
}

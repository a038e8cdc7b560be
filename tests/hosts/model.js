// A scripted model on loopback that speaks the three hosts' APIs. It shows what a host delivers, and nothing about
// what a real model would do with it.
import { createServer } from 'node:http';

const events = (list) => list.map((data) => `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`).join('');

/** Codex offers most models its shell and its patches only inside a script, as `tools.<name>`. */
function itemsOf(steps, id, request) {
  const ids = (index) => ({ id: `fc_${id}_${index}`, call_id: `call_${id}_${index}` });
  if (JSON.stringify(request).includes(`### \`${steps[0].name}\``)) {
    const rows = steps.map(({ name, input }) => `text((await tools.${name}(${JSON.stringify(input)})).output);`);
    return [{ type: 'custom_tool_call', ...ids(0), name: 'exec', input: rows.join('\n') }];
  }
  return steps.map(({ say, name, namespace, input }, index) =>
    name
      ? { type: 'function_call', ...ids(index), name, namespace, arguments: JSON.stringify(input) }
      : { type: 'message', id: `msg_${id}`, role: 'assistant', content: [{ type: 'output_text', text: say }] },
  );
}

const blockOf = ({ say, name, input }, id, index) => [
  {
    type: 'content_block_start',
    index,
    content_block: name
      ? { type: 'tool_use', id: `toolu_${id}_${index}`, name, input: {} }
      : { type: 'text', text: '' },
  },
  {
    type: 'content_block_delta',
    index,
    delta: name ? { type: 'input_json_delta', partial_json: JSON.stringify(input) } : { type: 'text_delta', text: say },
  },
  { type: 'content_block_stop', index },
];

/** Each turns steps, which are `{ say }` or `{ name, input }`, into one streamed reply of 100 tokens in and 10 out. */
const WIRES = {
  '/v1/messages': (steps, id) =>
    events([
      {
        type: 'message_start',
        message: {
          id: `msg_${id}`,
          type: 'message',
          role: 'assistant',
          model: 'scripted',
          content: [],
          usage: { input_tokens: 100, output_tokens: 1 },
        },
      },
      ...steps.flatMap((step, index) => blockOf(step, id, index)),
      {
        type: 'message_delta',
        delta: { stop_reason: steps[0].name ? 'tool_use' : 'end_turn' },
        usage: { output_tokens: 10 },
      },
      { type: 'message_stop' },
    ]),
  '/v1/responses': (steps, id, request) =>
    events([
      { type: 'response.created', response: { id: `resp_${id}` } },
      ...itemsOf(steps, id, request).map((item) => ({ type: 'response.output_item.done', item })),
      {
        type: 'response.completed',
        response: { id: `resp_${id}`, usage: { input_tokens: 100, output_tokens: 10, total_tokens: 110 } },
      },
    ]),
  ':streamGenerateContent': (steps) => {
    const parts = steps.map(({ say, name, input }) => (name ? { functionCall: { name, args: input } } : { text: say }));
    const usageMetadata = { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 };
    return `data: ${JSON.stringify({ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], usageMetadata })}\n\n`;
  },
};

const OVERLOADED = JSON.stringify({ type: 'error', error: { type: 'api_error', code: 503, message: 'Overloaded' } });

const stringsIn = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn));

/**
 * A list in a script is one reply with several calls, and from `{ outage: true }` on nothing is answered. `heard` gets the
 * text of each request's conversation, for the main agent and for its subagent, and each `whole` request.
 */
export async function startModel(scripts, isSubagent) {
  const heard = { main: [], subagent: [], whole: [] };
  let id = 0;
  const server = createServer(async (request, response) => {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    const path = request.url.split('?')[0];
    const wire = Object.keys(WIRES).find((ending) => path.endsWith(ending));
    if (!wire || request.method !== 'POST') return response.writeHead(404).end();
    const body = JSON.parse(Buffer.concat(chunks));
    const who = isSubagent(request.headers, body) ? 'subagent' : 'main';
    const step = scripts[who]?.[heard[who].length] ?? { say: 'Done.' };
    if (step.outage) return response.writeHead(503, { 'content-type': 'application/json' }).end(OVERLOADED);
    heard.whole.push(JSON.stringify(body));
    heard[who].push(stringsIn(body.messages ?? body.input ?? body.contents).join('\n'));
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(WIRES[wire]([step].flat(), ++id, body));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, heard, close };
}

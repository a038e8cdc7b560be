// A scripted model on loopback that speaks the three hosts' APIs. It shows what a host delivers, and nothing about
// what a real model would do with it.
import { createServer } from 'node:http';

const events = (list) => list.map((data) => `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`).join('');

/** Each turns a step, which is `{ say }` or `{ name, input }`, into a streamed reply of 100 tokens in and 10 out. */
const WIRES = {
  '/v1/messages': ({ say, name, input }, id) =>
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
      {
        type: 'content_block_start',
        index: 0,
        content_block: name ? { type: 'tool_use', id: `toolu_${id}`, name, input: {} } : { type: 'text', text: '' },
      },
      {
        type: 'content_block_delta',
        index: 0,
        delta: name
          ? { type: 'input_json_delta', partial_json: JSON.stringify(input) }
          : { type: 'text_delta', text: say },
      },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: name ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 10 } },
      { type: 'message_stop' },
    ]),
  '/v1/responses': ({ say, name, namespace, input }, id) =>
    events([
      { type: 'response.created', response: { id: `resp_${id}` } },
      {
        type: 'response.output_item.done',
        item: name
          ? {
              type: 'function_call',
              id: `fc_${id}`,
              call_id: `call_${id}`,
              name,
              namespace,
              arguments: JSON.stringify(input),
            }
          : { type: 'message', id: `msg_${id}`, role: 'assistant', content: [{ type: 'output_text', text: say }] },
      },
      {
        type: 'response.completed',
        response: { id: `resp_${id}`, usage: { input_tokens: 100, output_tokens: 10, total_tokens: 110 } },
      },
    ]),
  ':streamGenerateContent': ({ say, name, input }) => {
    const content = { role: 'model', parts: [name ? { functionCall: { name, args: input } } : { text: say }] };
    const usageMetadata = { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 };
    return `data: ${JSON.stringify({ candidates: [{ content, finishReason: 'STOP' }], usageMetadata })}\n\n`;
  },
};

const stringsIn = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn));

/** `heard` gets the text of each request's conversation, for the main agent and for its subagent. */
export async function startModel(scripts, isSubagent) {
  const heard = { main: [], subagent: [] };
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
    heard[who].push(stringsIn(body.messages ?? body.input ?? body.contents).join('\n'));
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(WIRES[wire](step, ++id));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, heard, close };
}

// A scripted model on loopback that speaks OpenAI's Chat Completions, which the hosts without a model of their own use.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** A step, which is `{ say }` or `{ name, input }`, as a streamed reply of 100 tokens in and 10 out. */
function reply({ say, name, input }, id) {
  const call = { index: 0, id: `call_${id}`, type: 'function', function: { name, arguments: JSON.stringify(input) } };
  const chunks = [
    { choices: [{ index: 0, delta: { role: 'assistant', ...(name ? { tool_calls: [call] } : { content: say }) } }] },
    { choices: [{ index: 0, delta: {}, finish_reason: name ? 'tool_calls' : 'stop' }] },
    {
      choices: [],
      usage: {
        prompt_tokens: 100,
        prompt_tokens_details: { cached_tokens: 30 },
        completion_tokens: 10,
        total_tokens: 110,
      },
    },
  ];
  const head = { id: `chatcmpl-${id}`, object: 'chat.completion.chunk', created: 1, model: 'scripted' };
  return `${chunks.map((chunk) => `data: ${JSON.stringify({ ...head, ...chunk })}\n\n`).join('')}data: [DONE]\n\n`;
}

/** Plays `steps` in order, whichever agent asks. `requests` gets those that offer tools: the rest ask for a title. */
export async function startChatModel(steps) {
  const requests = [];
  let id = 0;
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST' || !request.url.endsWith('/chat/completions')) return response.writeHead(404).end();
    const body = await json(request);
    const step = body.tools?.length ? steps[requests.push(body) - 1] : undefined;
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(reply(step ?? { say: 'Done.' }, ++id));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests, close };
}

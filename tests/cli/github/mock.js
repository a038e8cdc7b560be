// GitHub's API for the comments of one pull request, on loopback, with its paging and its errors.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const BOT = { login: 'github-actions[bot]', type: 'Bot' };
export const PERSON = { login: 'a-person', type: 'User' };
const NO_RIGHT = [403, { message: 'Resource not accessible by integration' }];
const NOT_FOUND = [404, { message: 'Not Found' }];

function page(comments, url) {
  const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
  const number = Number(url.searchParams.get('page') ?? 1);
  // GitHub's links name a repository by its id.
  const link = (to, rel) =>
    `<${url.origin}/api/v3/repositories/1/issues/7/comments?per_page=${size}&page=${to}>; rel="${rel}"`;
  const last = Math.ceil(comments.length / size);
  const links = [
    ...(number > 1 ? [link(number - 1, 'prev')] : []),
    ...(number < last ? [link(number + 1, 'next'), link(last, 'last')] : []),
  ];
  return [200, comments.slice((number - 1) * size, number * size), links.length > 0 && { link: links.join(', ') }];
}

/** `fault(method, answer)` may give `[status, body, headers]` in place of the answer, with or without working that out. */
export async function github({ comments = [], user = BOT, mayWrite = true, fault = () => {} } = {}) {
  const requests = [];
  const answer = ({ method, headers }, url, sent) => {
    const path = url.pathname.replace('/api/v3', '').replace('/repositories/1', '/repos/o/r');
    if (headers.authorization !== 'Bearer a-token') return [401, { message: 'Bad credentials' }];
    if (path === '/user') return user === BOT ? NO_RIGHT : [200, user];
    if (method === 'GET') return path === '/repos/o/r/issues/7/comments' ? page(comments, url) : NOT_FOUND;
    if (!mayWrite) return NO_RIGHT;
    if (sent.body.length > 65_536) return [422, { message: 'Validation Failed' }];
    if (method === 'POST' && path === '/repos/o/r/issues/7/comments')
      return [201, comments[comments.push({ id: 1000 + comments.length, user, ...sent }) - 1]];
    const comment = comments.find(({ id }) => method === 'PATCH' && path === `/repos/o/r/issues/comments/${id}`);
    return comment ? [200, Object.assign(comment, sent)] : NOT_FOUND;
  };
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    const sent = request.method === 'GET' ? undefined : await json(request);
    requests.push(request.method);
    const usual = () => answer(request, url, sent);
    const [status, body, headers] = fault(request.method, usual, url) ?? usual();
    response.writeHead(status, headers || {}).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close());
  const env = { GITHUB_API_URL: `http://127.0.0.1:${server.address().port}/api/v3`, GITHUB_REPOSITORY: 'o/r' };
  return { comments, requests, env };
}

export const EVENT = JSON.stringify({ pull_request: { number: 7, head: { sha: 'abc1234' } } });

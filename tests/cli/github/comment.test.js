import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runCli } from '../../../cli/program.ts';
import { folder } from '../../support/files.js';
import { BOT, EVENT, github, PERSON } from './mock.js';

async function comment(server, report, { args = [], event = EVENT, env } = {}) {
  const cwd = folder({ 'report.md': report, event });
  let said = '';
  const output = { write: (text) => (said += text) };
  const variables = { ...server.env, GITHUB_TOKEN: 'a-token', GITHUB_EVENT_PATH: join(cwd, 'event'), ...env };
  const io = { cwd: () => cwd, env: variables, stdout: output, stderr: output, exitCode: 0 };
  await runCli(['comment', 'report.md', ...args], io);
  return { status: io.exitCode, said };
}

const reports = ({ comments }) => comments.map(({ body }) => body.split('\n')[1]);
const once = (method, reply) => {
  let done = false;
  return (asked, usual) => {
    if (done || asked !== method) return undefined;
    done = true;
    return reply(usual);
  };
};

test.each([BOT, PERSON])('the comment of $login is found on the third page and brought up to date', async (user) => {
  const talk = Array.from({ length: 250 }, (_, id) => ({ id, user: PERSON, body: '\ntalk' }));
  const server = await github({ comments: talk, user });
  await comment(server, 'first');
  expect(await comment(server, 'second')).toEqual({ status: 0, said: 'Updated the comment.\n' });
  expect(reports(server).slice(249)).toEqual(['talk', 'second']);
  expect(server.comments.at(-1).body).toContain('abc1234');
  expect((await comment(server, 'second')).said).toBe('The comment is up to date.\n');
});

test("another key's comment and a person's copy of the mark are left alone", async () => {
  const server = await github();
  await comment(server, 'copied');
  server.comments[0].user = PERSON;
  await comment(server, 'other', { args: ['--key', 'report --> 2'] });
  await comment(server, 'own');
  expect(reports(server)).toEqual(['copied', 'other', 'own']);
});

test('without the right to write it says so, and does not fail', async () => {
  expect(await comment(await github({ mayWrite: false }), 'report')).toEqual({
    status: 0,
    said: expect.stringContaining('pull-requests: write'),
  });
});

test('a push has no pull request, and nothing is asked', async () => {
  const server = await github();
  expect([(await comment(server, 'report', { event: '{"ref":"x"}' })).status, server.requests]).toEqual([0, []]);
});

test('a report past the limit of a comment is cut between rows', async () => {
  const server = await github();
  await comment(server, '- `a row`\n'.repeat(10_000));
  expect(server.comments[0].body).toMatch(/`a row`\n\nThe rest is too long/);
});

test.each([
  [
    'a secondary rate limit',
    () => [403, { message: 'You have exceeded a secondary rate limit' }, { 'retry-after': 0 }],
  ],
  ['a rate limit that has just ended', () => [429, {}, { 'x-ratelimit-remaining': 0, 'x-ratelimit-reset': 1 }]],
  ['a gateway error that came after the comment was stored', (usual) => usual() && [502, '<html>']],
])('after %s there is one comment', async (_, reply) => {
  const server = await github({ fault: once('POST', reply) });
  expect([(await comment(server, 'report')).status, reports(server)]).toEqual([0, ['report']]);
});

test('a comment that is deleted while it is being updated is written anew', async () => {
  const server = await github({ fault: once('PATCH', () => void server.comments.pop()) });
  await comment(server, 'first');
  await comment(server, 'second');
  expect(reports(server)).toEqual(['second']);
});

test('a rate limit that lasts is not waited for, and is not taken for a lack of rights', async () => {
  const headers = { 'x-ratelimit-remaining': 0, 'x-ratelimit-reset': Math.round(Date.now() / 1000) + 3600 };
  const server = await github({ fault: () => [403, { message: 'API rate limit exceeded' }, headers] });
  expect([await comment(server, 'report'), server.requests]).toEqual([
    { status: 2, said: expect.stringContaining('403: API rate limit exceeded') },
    ['GET'],
  ]);
});

test('the token is not sent to a next page on another server', async () => {
  const other = await github();
  const link = `<${other.env.GITHUB_API_URL}/page>; rel="next"`;
  const server = await github({ fault: (_, __, url) => (url.search ? [200, [], { link }] : undefined) });
  expect([(await comment(server, 'report')).status, other.requests]).toEqual([2, []]);
});

test.each([
  [{ GITHUB_TOKEN: 'wrong' }, '401: Bad credentials'],
  [{ GITHUB_TOKEN: '' }, 'GITHUB_TOKEN is not set'],
  [{ GITHUB_REPOSITORY: 'o/gone' }, '404: Not Found'],
])('with %j it is exit 2 with the cause', async (env, cause) => {
  expect(await comment(await github(), 'report', { env })).toEqual({ status: 2, said: expect.stringContaining(cause) });
});

test("a runner's proxy is used, unless no_proxy names the API", async () => {
  const server = await github();
  const { port, host } = new URL(server.env.GITHUB_API_URL);
  const asked = [];
  const proxy = createServer().on('connect', ({ url }, client) => {
    asked.push(url);
    const api = connect(port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    for (const socket of [api, client]) socket.on('error', () => {});
    client.pipe(api).pipe(client);
  });
  await new Promise((resolve) => proxy.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    proxy.close();
  });
  for (const name of Object.keys(process.env).filter((each) => /proxy/i.test(each))) vi.stubEnv(name, undefined);
  vi.stubEnv('http_proxy', `http://127.0.0.1:${proxy.address().port}`);
  await comment(server, 'through');
  expect([reports(server), new Set(asked.splice(0))]).toEqual([['through'], new Set([host])]);
  vi.stubEnv('no_proxy', '127.0.0.1');
  await comment(server, 'direct');
  expect([reports(server), asked]).toEqual([['direct'], []]);
});

// The real gh, against a server on a socket of our own that answers by GitHub's published GraphQL schema.
// So a field that gh does not have, or a query that GitHub would reject, fails here.
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { bash, cloneOf, Project, removeProjects } from '../hooks/project.js';

const require = createRequire(import.meta.url);
const { buildClientSchema, graphql } = require('graphql');
const schema = buildClientSchema(require('./node_modules/@octokit/graphql-schema/schema.json'), { assumeValid: true });

afterAll(removeProjects);

const many = (nodes) => ({
  nodes,
  totalCount: nodes.length,
  issueCount: nodes.length,
  pageInfo: { hasNextPage: false },
});
const run = (name, status, conclusion, startedAt = '2024-01-01T00:00:00Z') => ({
  __typename: 'CheckRun',
  name,
  status,
  conclusion,
  startedAt,
  checkSuite: {},
});
const URL_OF = 'https://github.com/owner/repo/pull/';

const nodeOf = ({
  number,
  repository = 'repo',
  commit,
  state = 'OPEN',
  body = '',
  files = [],
  checks = [],
  threads = [],
  reviews = [],
  mergeable = 'MERGEABLE',
}) => ({
  __typename: 'PullRequest',
  id: `PR_${repository}_${number}`,
  number,
  state,
  body,
  mergeable,
  title: 'A change',
  url: `https://github.com/owner/${repository}/pull/${number}`,
  headRefName: 'work',
  headRefOid: commit,
  files: many(files.map((path) => ({ path, additions: 1, deletions: 0 }))),
  commits: many([{ commit: { statusCheckRollup: checks.length > 0 ? { contexts: many(checks) } : null } }]),
  latestReviews: many(reviews.map((review) => ({ id: 'R', state: review, body: '', authorAssociation: 'MEMBER' }))),
  reviewThreads: many(threads.map((isResolved) => ({ isResolved }))),
});

async function setUp(config, files) {
  const project = new Project({ 'nextline.yaml': config, 'a.js': '', ...files });
  const github = { prs: [], hangs: false, commit: project.commit() };
  const nodes = () => github.prs.map((pr) => nodeOf({ commit: github.commit, ...pr }));
  const rootValue = {
    viewer: { login: 'me' },
    search: ({ query }) =>
      many(nodes().filter(({ state }) => state === (query.includes('merged') ? 'MERGED' : 'OPEN'))),
    nodes: ({ ids }) => ids.map((id) => nodes().find((node) => node.id === id)),
    repository: ({ name }) => ({
      pullRequest: ({ number }) =>
        nodes().find((node) => node.url === `https://github.com/owner/${name}/pull/${number}`),
    }),
  };
  const server = createServer(async (request, response) => {
    let body = '';
    for await (const chunk of request) body += chunk;
    if (github.hangs) return;
    const { query, variables } = JSON.parse(body);
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify(await graphql({ schema, source: query, variableValues: variables, rootValue })));
  });
  const socket = join(project.scratch, 'api.sock');
  await new Promise((resolve) => server.listen(socket, resolve));
  onTestFinished(() => server.close().closeAllConnections());
  project.write({ '../gh/config.yml': `http_unix_socket: ${socket}\n` });
  Object.assign(project.env, {
    GH_CONFIG_DIR: project.path('../gh'),
    GH_TOKEN: 'dummy',
    GH_REPO: 'owner/repo',
    PATH: `${project.env.PATH}:${process.env.PATH}`,
  });

  const reply = async (args, input) => JSON.parse((await project.start(args, { input }).done).stdout || '{}');
  const board = () => reply(['board', '--json']);
  const gaps = async () =>
    (await board()).gaps.map(({ item, check, waitsOn }) => `${item}/${check}${waitsOn ? ' waits' : ''}`);
  const hook = async (event, fields) => {
    const output = (await reply(['hook', 'claude'], project.payload(event, fields))).hookSpecificOutput;
    return output?.permissionDecisionReason ?? output?.additionalContext;
  };
  const answer = (question, text) =>
    hook('PostToolUse', {
      tool_name: 'AskUserQuestion',
      tool_input: { questions: [{ question }] },
      tool_response: { answers: { [question]: text } },
    });
  return { project, github, board, gaps, hook, answer };
}

test('the board reads tests, CI, threads and reviews through gh, and finds the items that have no pull request', async () => {
  const { github, gaps } = await setUp('board: { items: TODO.md, pullRequests: true, timeout: 30s }', {
    'TODO.md': '- [ ] A-1: a\n- [ ] A-2: b\n- [ ] A-3: c',
  });
  const rerun = [run('test', 'COMPLETED', 'SUCCESS', '2024-01-02T00:00:00Z'), run('test', 'COMPLETED', 'FAILURE')];
  const status = { __typename: 'StatusContext', context: 'lint', state: 'ERROR', createdAt: '2024-01-01T00:00:00Z' };
  github.prs = [
    {
      number: 1,
      body: 'Closes A-1',
      files: ['a.js'],
      checks: [status, run('test', 'QUEUED', null, null)],
      threads: [true, false],
    },
    { number: 2, files: ['a.js', 'a.test.js'], checks: rerun, threads: [true], reviews: ['APPROVED'] },
    { number: 3, body: 'Closes A-2', state: 'MERGED' },
  ];
  expect(await gaps()).toEqual(['#1/ci', '#1/tests', '#1/threads', '#1/review', 'A-3/pr', '#1/ci-running waits']);
});

test('a gh that hangs gives a wait, or stale data with a label, and a merge is refused', async () => {
  const { project, github, board, gaps, hook } = await setUp('doors: true\nboard: { pullRequests: true, timeout: 1s }');
  Object.assign(github, { hangs: true, prs: [{ number: 1 }] });
  expect(await gaps()).toEqual(['pull-requests/read waits']);
  github.hangs = false;
  project.write({ 'nextline.yaml': 'board: { pullRequests: true, timeout: 30s }' });
  await board();
  github.hangs = true;
  project.write({ 'nextline.yaml': 'doors: true\nboard: { pullRequests: true, timeout: 1s }' });
  expect(await board()).toMatchObject({
    gaps: [{ item: '#1' }],
    notes: [expect.stringMatching(/stale.*gh took too long/)],
  });
  expect(await hook('PreToolUse', bash('gh pr merge 1'))).toContain('cannot check');
  expect(project.cli(['board'], { env: { PATH: '/nowhere' } }).stdout).toContain('gh is not installed');
});

test('a ruling and an exception open the merge door, for one commit only', async () => {
  const { github, hook, answer } = await setUp(
    'doors: true\nanswers: true\nboard: { pullRequests: true, timeout: 30s }',
  );
  github.prs = [{ number: 1, files: ['a.js'] }];
  const merge = () => hook('PreToolUse', bash('gh pr merge --squash 1'));
  expect(await answer('[review] Merge #1?', 'Yes, but not now')).toContain('neither a plain yes nor a no');
  expect(await merge()).toMatch(/#1\/tests.*#1\/review.*Yes, but not now/s);
  await answer('[review] Merge #1?', 'Yes, merge it');
  await answer('[exception] Waive #1/tests?', 'Yes');
  expect(await merge()).toBeUndefined();
  github.commit = 'f'.repeat(40);
  expect(await merge()).toMatch(/#1\/tests.*#1\/review/s);
});

const started = (event, check) => ({ ...check, checkSuite: { workflowRun: { event, workflow: { name: 'CI' } } } });
const failed = started('pull_request', run('test', 'COMPLETED', 'FAILURE'));
const passedLater = (event) => started(event, run('test', 'COMPLETED', 'SUCCESS', '2024-01-02T00:00:00Z'));

test.each([
  ['a failed run beside a passing one of another event', { checks: [failed, passedLater('push')] }, '#1/ci'],
  ['a failed run that was run again', { checks: [failed, passedLater('pull_request')] }, undefined],
  ['a stale check', { checks: [run('test', 'COMPLETED', 'STALE')] }, '#1/ci'],
  ['a skipped check', { checks: [run('test', 'COMPLETED', 'SKIPPED')] }, undefined],
  ['a conflict', { mergeable: 'CONFLICTING' }, '#1/conflict'],
])('at the merge door, %s', async (_, pr, gap) => {
  const { github, hook } = await setUp('doors: true\nboard: { timeout: 30s }');
  github.prs = [{ number: 1, ...pr }];
  expect(await hook('PreToolUse', bash('gh pr merge 1'))).toEqual(gap && expect.stringContaining(gap));
});

test('the merge door reads the repository that the command picks', async () => {
  const { github, hook } = await setUp('doors: true\nboard: { timeout: 30s }');
  github.prs = [{ number: 1 }, { number: 1, repository: 'other', checks: [failed] }];
  expect(await hook('PreToolUse', bash('gh pr merge 1'))).toBeUndefined();
  for (const command of [
    'GH_REPO=owner/other gh pr merge 1',
    'export GH_REPO=owner/other; gh pr merge 1',
    'env GH_REPO=owner/other gh pr merge 1',
    'GH_REPO=owner/repo gh pr merge 1 -R owner/other',
    'gh pr merge https://github.com/owner/other/pull/1',
  ])
    expect(await hook('PreToolUse', bash(command))).toContain('#1/ci');
});

test('the merge door heeds a hold that another clone has set since the session began', async () => {
  const { project, github, hook } = await setUp('doors: true\nboard: { timeout: 30s }\nstate: { branch: state }');
  github.prs = [{ number: 1 }];
  cloneOf(project.publish()).cli(['hold', 'freeze']);
  expect(await hook('PreToolUse', bash('gh pr merge 1'))).toContain('freeze');
});

test('an attested pass counts as a review, until the code or the record is edited', async () => {
  const { project, github, gaps, hook } = await setUp('verdicts: true\nboard: { pullRequests: true, timeout: 30s }');
  github.prs = [{ number: 1 }];
  const message = `verdict: pass\ncommit: ${github.commit.slice(0, 7)}\nconfidence: low\nfindings: none`;
  await hook('SubagentStop', { agent_id: 'x', agent_type: 'reviewer', last_assistant_message: message });
  expect(await gaps()).toEqual([]);
  project.write({ 'a.js': 'edited' });
  expect(await gaps()).toEqual(['#1/review']);
  project.write({ 'a.js': '' });
  expect(await gaps()).toEqual([]);
  const file = `.nextline/records/${readdirSync(project.path('.nextline/records'))[0]}`;
  project.write({ [file]: project.read(file).replace('confidence: low', 'confidence: high') });
  expect(await gaps()).toEqual(['#1/review']);
});

test('a first create that falls short comes back once with a ready body, and a new pull request hears what it lacks', async () => {
  const files = {
    'TODO.md': '- [ ] A-1: Add the thing',
    '.github/PULL_REQUEST_TEMPLATE.md': '## Why\n<!-- say -->\n## Proof\n',
  };
  const { github, hook } = await setUp(
    'prStandard: true\nboard: { items: TODO.md, pullRequests: { checks: [tests] }, timeout: 30s }',
    files,
  );
  const short = bash('gh pr create --title "A-1: the thing" --body "Done"');
  expect(await hook('PreToolUse', short)).toMatch(
    /lacks the section "Why".*## Why\n\nAdd the thing\n\nCloses A-1.*## Proof$/s,
  );
  expect(await hook('PreToolUse', short)).toBeUndefined();
  const body = '## Why\nA-1\n## Proof\nTests';
  const full = bash(`gh pr create -t A-1 --body "$(cat <<'EOF'\n${body}\nEOF\n)"`);
  expect(await hook('PreToolUse', { ...full, session_id: 'two' })).toBeUndefined();
  expect(
    await hook('PreToolUse', { ...bash(full.tool_input.command.replace('Tests', '')), session_id: 'three' }),
  ).toContain('under "Proof"');

  github.prs = [
    { number: 1, body, files: ['a.js'] },
    { number: 2, body },
  ];
  const created = (number) => hook('PostToolUse', { ...full, tool_response: { stdout: `${URL_OF}${number}\n` } });
  expect(await created(1)).toBe('#1 still lacks:\n- #1/tests: a.js changed, and no test did. Add one');
  expect(await created(2)).toBeUndefined();
});

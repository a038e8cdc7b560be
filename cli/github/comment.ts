import { resolve } from 'node:path';
import { readText } from '../../lib/files/encoding.ts';
import { isObject, type JsonObject } from '../../lib/files/json.ts';
import { causeOf, UserError } from '../../lib/text/user-error.ts';
import type { Io } from '../io.ts';
import { Api, ApiError, withRetries } from './api.ts';

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_REPORT = 65_000;

function variable({ env }: Io, name: string): string {
  const value = env[name]?.trim();
  if (value) return value;
  throw new UserError(`${name} is not set. Run this in GitHub Actions, with the job's token in GITHUB_TOKEN.`);
}

function textOf(path: string): string {
  try {
    return readText(path);
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${causeOf(error)}. Check the path.`);
  }
}

function pullRequestOf(io: Io): { number: number; commit: unknown } | undefined {
  const path = variable(io, 'GITHUB_EVENT_PATH');
  try {
    const { number, head } = JSON.parse(textOf(path))?.pull_request ?? {};
    return Number.isInteger(number) ? { number, commit: head?.sha } : undefined;
  } catch (error) {
    throw error instanceof SyntaxError ? new UserError(`${path} is not valid JSON. Check GITHUB_EVENT_PATH.`) : error;
  }
}

/** Cut between rows, so that no code span is left open around text from a transcript. */
const shortened = (report: string) =>
  report.length <= MAX_REPORT
    ? report
    : `${report.slice(0, report.lastIndexOf('\n', MAX_REPORT) + 1)}\nThe rest is too long for a comment.\n`;

/** Anyone can copy the mark into a comment, so the author counts too. An app's token, such as a job's, has no user. */
async function ownerTest(api: Api): Promise<(author: JsonObject) => boolean> {
  try {
    const user = await api.send('GET', '/user');
    return ({ login }) => isObject(user) && login === user.login;
  } catch (error) {
    if (error instanceof ApiError && error.isForbidden) return ({ type }) => type === 'Bot';
    throw error;
  }
}

async function ownComment(api: Api, path: string, mark: string): Promise<JsonObject | undefined> {
  const isOwner = await ownerTest(api);
  for await (const comment of api.list(path)) {
    if (isObject(comment) && String(comment.body).startsWith(mark) && isObject(comment.user) && isOwner(comment.user))
      return comment;
  }
  return undefined;
}

async function keepComment(api: Api, issues: string, number: number, mark: string, body: string): Promise<string> {
  const comments = `${issues}/${number}/comments`;
  const own = await ownComment(api, comments, mark);
  if (own?.body === body) return 'The comment is up to date.';
  try {
    if (own)
      return await api.send('PATCH', `${issues}/comments/${own.id}`, { body }).then(() => 'Updated the comment.');
  } catch (error) {
    // Someone has deleted it since it was listed.
    if (!(error instanceof ApiError && error.status === 404)) throw error;
  }
  await api.send('POST', comments, { body });
  return 'Added the comment.';
}

/** Keeps one comment with a report on the pull request that a job of GitHub Actions runs for. */
export async function commentCommand(file: string, { key }: { key: string }, io: Io): Promise<void> {
  const report = textOf(resolve(io.cwd(), file));
  const say = (text: string) => void io.stdout.write(`${text}\n`);
  const pull = pullRequestOf(io);
  if (!pull) return say('This job runs for no pull request, so there is nothing to comment on.');

  const api = new Api(variable(io, 'GITHUB_API_URL').replace(/\/$/, ''), variable(io, 'GITHUB_TOKEN'));
  const issues = `/repos/${variable(io, 'GITHUB_REPOSITORY')}/issues`;
  const mark = `<!-- nextline ${Buffer.from(key).toString('hex')} -->`;
  const body = `${mark}\n${shortened(report).trimEnd()}${pull.commit ? `\n\nMeasured at ${pull.commit}.` : ''}`;
  try {
    say(await withRetries(() => keepComment(api, issues, pull.number, mark, body)));
  } catch (error) {
    if (!(error instanceof ApiError && error.isForbidden)) throw error;
    say(`No comment was written. That takes pull-requests: write, which a fork's job never has. ${error.message}`);
  }
}

import { object, objects, optional, string } from '../fields.ts';
import type { Launch, Launcher, Probe } from '../launcher.ts';

/** A TOML table, written inline because a key that holds a dot cannot be part of the path that `-c` takes. */
const table = (entries: [string, string][], field: string) =>
  `{${entries.map(([key, value]) => `${JSON.stringify(key)}={${field}=${JSON.stringify(value)}}`).join(',')}}`;

const trustFolder = ({ folder }: Launch) => ['-c', `projects=${table([[folder, 'trusted']], 'trust_level')}`];

/**
 * Codex skips a hook until its hash is trusted, and a copy's hooks are new to it. This asks for their hashes and
 * trusts them for one run, where Codex's own flag would let every untrusted hook of the user's run too.
 */
const probe: Probe = {
  args: (launch) => [...trustFolder(launch), 'app-server'],
  requests: ({ folder }) => [
    { id: 1, method: 'initialize', params: { clientInfo: { name: 'nextline', version: '1' } } },
    { method: 'initialized' },
    { id: 2, method: 'hooks/list', params: { cwds: [folder] } },
  ],
  answer(rows, { folder }) {
    const reply = rows.find(({ id }) => id === 2);
    if (!reply) return undefined;
    const hashes = objects(object(reply.result).data)
      .flatMap(({ hooks }) => objects(hooks))
      .map(({ key, currentHash }): [string, string] => [string(key), string(currentHash)])
      .filter(([key]) => key.startsWith(`${folder}/`));
    return hashes.length > 0 ? ['-c', `hooks.state=${table(hashes, 'trusted_hash')}`] : [];
  },
};

export const launch: Launcher = {
  program: 'codex',
  install: 'npm install -g @openai/codex',
  allowExample: ['workspace-write'],
  modes: ['read-only', 'workspace-write', 'danger-full-access'],
  probe,
  args: (launch) => [
    ...['exec', '--json', '--skip-git-repo-check', '--sandbox', launch.allow[0] ?? 'read-only'],
    ...trustFolder(launch),
    ...(launch.model ? ['--model', launch.model] : []),
  ],
  ending(rows) {
    const turn = rows.findLast(({ type }) => type === 'turn.failed' || type === 'turn.completed');
    return {
      session: optional(rows.find(({ type }) => type === 'thread.started')?.thread_id),
      breakdown: turn?.type === 'turn.failed' ? string(object(turn.error).message) || 'the turn failed' : undefined,
    };
  },
  sessionFile: (session) => `-${session}.jsonl`,
};

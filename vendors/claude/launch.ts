import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type JsonObject, parseJson } from '../../lib/files/json.ts';
import { words } from '../../lib/text/words.ts';
import { object } from '../fields.ts';
import type { Launch, Launcher, Start } from '../launcher.ts';
import { pathsDown, picked, settingsIn, stringsIn } from '../settings-file.ts';

/** The person's settings that reach the service, or that restrain the agent. */
const KEPT = words(`apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh forceLoginMethod forceLoginOrgUUID
  model modelOverrides sandbox`);

const read = (file: string) => settingsIn(file, parseJson);
const rulesIn = (settings: JsonObject, kind: string) => stringsIn(object(settings.permissions)[kind]);

/** Leaving out the person's settings would also drop a login that they hold, and the rules that forbid things. */
function withoutPersonal(launch: Launch, project: JsonObject, local: JsonObject): Start {
  const user = read(join(launch.env.CLAUDE_CONFIG_DIR || join(launch.home, '.claude'), 'settings.json'));
  const forbidden = (kind: string) => [user, local].flatMap((settings) => rulesIn(settings, kind));
  const kept = {
    ...picked(user, (key) => KEPT.has(key) && !(key in project)),
    ...picked(local, (key) => KEPT.has(key)),
    permissions: { deny: forbidden('deny'), ask: forbidden('ask') },
  };
  const variables = Object.entries({ ...object(user.env), ...object(local.env) });
  const file = join(launch.aside, 'settings.json');
  const servers = pathsDown(launch, '.mcp.json').filter((path) => existsSync(path));
  return {
    args: [
      ...['--setting-sources', 'project', '--settings', file, '--strict-mcp-config'],
      ...servers.flatMap((path) => ['--mcp-config', path]),
    ],
    env: Object.fromEntries(variables.map(([name, value]) => [name, String(value)])),
    files: { [file]: JSON.stringify(kept) },
  };
}

export const launch: Launcher = {
  program: 'claude',
  install: 'npm install -g @anthropic-ai/claude-code',
  allowExample: ['Edit(./**)', 'Bash(nextline *)'],
  personal: {
    out: 'hooks, plugins, servers, instructions and settings.local.json',
    in: 'login, model, variables and rules that forbid',
  },
  start(launch) {
    const { folder, model, personal } = launch;
    const project = read(join(folder, '.claude/settings.json'));
    const local = read(join(folder, '.claude/settings.local.json'));
    // Claude Code drops a project's allow rules in a folder that nobody has trusted, as every copy is.
    const allow = [...launch.allow, ...rulesIn(project, 'allow'), ...(personal ? rulesIn(local, 'allow') : [])];
    const apart = personal ? undefined : withoutPersonal(launch, project, local);
    const args = [
      ...['--print', '--output-format', 'stream-json', '--verbose', '--include-hook-events'],
      ...(apart?.args ?? []),
      // This mode refuses whatever no rule allows, also where the settings choose a laxer one.
      ...['--permission-mode', 'dontAsk'],
      ...(allow.length > 0 ? ['--allowedTools', ...allow.filter((rule) => !rule.startsWith('-'))] : []),
      ...(model ? ['--model', model] : []),
    ];
    return { ...apart, args };
  },
  sessionFile: (session) => `/${session}.jsonl`,
};

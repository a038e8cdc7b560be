import { join } from 'node:path';
import { isObject, type JsonObject } from '../../lib/files/json.ts';
import { toml } from '../../lib/files/on-demand.ts';
import { words } from '../../lib/text/words.ts';
import { object, objects, string } from '../fields.ts';
import type { Launch, Launcher, Probe, Start } from '../launcher.ts';
import { pathsDown, picked, settingsIn } from '../settings-file.ts';

/** A TOML value on one row, since a key that holds a dot cannot be part of the path that `-c` takes. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}=${inline(inner)}`)}}`;
}

/** Codex calls `-c` deprecated, but nothing else holds for one run, outranks the project, and works without the user's config. */
const overrides = (values: JsonObject) =>
  Object.entries(values).flatMap(([key, value]) => ['-c', `${key}=${inline(value)}`]);

const trustFolder = ({ folder, top }: Launch) =>
  overrides({ projects: { [top]: { trust_level: 'trusted' }, [folder]: { trust_level: 'trusted' } } });

/**
 * Codex skips a hook until its hash is trusted, and a copy's hooks are new to it. This asks for their hashes and
 * trusts them for one run, where Codex's own flag would let every untrusted hook of the user's run too.
 */
const probe: Probe = {
  args: (launch) => [...trustFolder(launch), ...overrides({ 'features.hooks': true }), 'app-server'],
  requests: ({ folder }) => [
    { id: 1, method: 'initialize', params: { clientInfo: { name: 'nextline', version: '1' } } },
    { method: 'initialized' },
    { id: 2, method: 'hooks/list', params: { cwds: [folder] } },
  ],
  answer(rows, { top }) {
    const reply = rows.find(({ id }) => id === 2);
    if (!reply) return undefined;
    const hashes = objects(object(reply.result).data)
      .flatMap(({ hooks }) => objects(hooks))
      .filter(({ key }) => string(key).startsWith(`${top}/`))
      .map(({ key, currentHash }) => [key, { trusted_hash: string(currentHash) }]);
    return hashes.length > 0 ? overrides({ 'hooks.state': Object.fromEntries(hashes) }) : [];
  },
};

/** The person's settings that reach the service, or that keep data from being sent. */
const KEPT = words(`model model_provider model_catalog_json chatgpt_base_url openai_base_url cli_auth_credentials_store
  forced_login_method forced_chatgpt_workspace_id analytics feedback check_for_update_on_startup`);
const KEPT_FEATURES = words('daemon_auto_start daemon_updates api_key_model_discovery');
/** These bring in what belongs to the account. */
const ACCOUNT_FEATURES = { apps: false, plugins: false, remote_plugin: false };

/** A provider's token and headers move into variables. */
function withoutSecrets({ experimental_bearer_token: token, http_headers: headers, ...provider }: JsonObject) {
  const env: Record<string, string> = {};
  const variableFor = (value: unknown) => {
    const name = `NEXTLINE_PROVIDER_TOKEN_${Object.keys(env).length}`;
    env[name] = string(value);
    return name;
  };
  if (token) provider.env_key ??= variableFor(token);
  const moved = Object.entries(object(headers)).map(([name, value]) => [name, variableFor(value)]);
  if (headers) provider.env_http_headers = { ...Object.fromEntries(moved), ...object(provider.env_http_headers) };
  return { provider, env };
}

/** Leaving out the person's config would also drop the provider that their login is for. */
function withoutPersonal(launch: Launch): Start {
  const user = settingsIn(join(launch.env.CODEX_HOME || join(launch.home, '.codex'), 'config.toml'), toml().parse);
  const project = pathsDown(launch, '.codex/config.toml').map((file) => settingsIn(file, toml().parse));
  const hasModel = launch.model || project.some(({ model }) => model);
  const name = string(user.model_provider);
  const { provider, env } = withoutSecrets(object(object(user.model_providers)[name]));
  const kept = {
    ...picked(user, (key) => KEPT.has(key) && !(key === 'model' && hasModel)),
    ...(Object.keys(provider).length > 0 && { model_providers: { [name]: provider } }),
    features: { ...picked(object(user.features), (key) => KEPT_FEATURES.has(key)), ...ACCOUNT_FEATURES },
  };
  return { args: ['--ignore-user-config', ...overrides(kept)], env };
}

export const launch: Launcher = {
  program: 'codex',
  install: 'npm install -g @openai/codex',
  allowExample: ['workspace-write'],
  modes: ['read-only', 'workspace-write', 'danger-full-access'],
  personal: {
    out: 'config.toml, hooks, plugins and servers',
    in: 'login, model, AGENTS.md, skills and command rules',
  },
  probe,
  start(launch) {
    const apart = launch.personal ? undefined : withoutPersonal(launch);
    const args = [
      ...['exec', '--json', '--skip-git-repo-check', '--sandbox', launch.allow[0] ?? 'read-only'],
      ...(apart?.args ?? []),
      // With a reviewer in the settings, `exec` asks it, and it can allow more than the sandbox does.
      ...overrides({ approval_policy: 'never', approvals_reviewer: 'user' }),
      ...trustFolder(launch),
      ...(launch.model ? ['--model', launch.model] : []),
    ];
    return { ...apart, args };
  },
  sessionFile: (session) => `-${session}.jsonl`,
};

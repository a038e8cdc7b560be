import { join } from 'node:path';
import type { JsonObject } from '../../lib/files/json.ts';
import { jsonc, tinyglobby, toml } from '../../lib/files/on-demand.ts';
import { object, objects } from '../fields.ts';
import type { Launcher } from '../launcher.ts';
import { settingsIn, stringsIn } from '../settings-file.ts';

/** Gemini CLI ranks `mcp.allowed` at 100, `tools.allowed` at 300, and `tools.confirmationRequired` at 350. */
const PRIORITY = { unasked: 150, allowed: 310 };

function ruleFor(tool: string): JsonObject {
  const [, name = tool, command] = /^([\w-]+)\((.*)\)$/s.exec(tool) ?? [];
  const toolName = name === 'ShellTool' ? 'run_shell_command' : name;
  const narrowed = toolName === 'run_shell_command' && command && { commandPrefix: command };
  return { toolName, ...narrowed, decision: 'allow', priority: PRIORITY.allowed };
}

const forbiddenIn = (cwd: string) =>
  tinyglobby()
    .globSync('*.toml', { cwd, absolute: true })
    .flatMap((file) => objects(settingsIn(file, toml().parse).rule))
    .filter(({ decision }) => decision !== 'allow');

/** Naming a server on the command line also allows all its tools, which the rules take back. */
function onlyServersOf(project: JsonObject): { args: string[]; rules: JsonObject[] } {
  const { allowed, excluded } = object(project.mcp);
  const isOn = (name: string) => !stringsIn(excluded).includes(name) && (!allowed || stringsIn(allowed).includes(name));
  const names = Object.keys(object(project.mcpServers)).filter(isOn);
  return {
    args: [`--allowed-mcp-server-names=${names.join() || 'none'}`],
    rules: (allowed ? [] : names).map((mcpName) => ({
      toolName: '*',
      mcpName,
      decision: 'deny',
      priority: PRIORITY.unasked,
    })),
  };
}

export const launch: Launcher = {
  program: 'gemini',
  install: 'npm install -g @google/gemini-cli',
  allowExample: ['write_file', 'replace', 'run_shell_command(nextline)'],
  personal: {
    out: 'extensions, servers and policies that allow',
    in: 'login, settings, hooks, skills and GEMINI.md',
  },
  start({ folder, aside, home, env, model, allow, personal }) {
    const project = settingsIn(join(folder, '.gemini/settings.json'), jsonc().parse);
    const ownPolicies = join(env.GEMINI_CLI_HOME || home, '.gemini/policies');
    const servers = onlyServersOf(project);
    const rule = [...allow.map(ruleFor), ...(personal ? [] : [...servers.rules, ...forbiddenIn(ownPolicies)])];
    const file = join(aside, 'policy.toml');
    // The flag takes the place of the policies that it would load otherwise.
    const policies = [file, ...stringsIn(project.policyPaths), ...(personal ? [ownPolicies] : [])];
    return {
      args: [
        ...['--output-format', 'stream-json', '--approval-mode', 'default'],
        ...policies.map((path) => `--policy=${path}`),
        ...(personal ? [] : ['--extensions=none', ...servers.args]),
        ...(model ? ['--model', model] : []),
      ],
      // It loads the project's settings before it reads --skip-trust, so only the variable lets the project's hooks in.
      env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
      files: { [file]: toml().stringify({ rule }) },
    };
  },
  sessionFile: (session) => `-${session.slice(0, 8)}.jsonl`,
};

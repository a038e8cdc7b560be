// The kinds of tool that hosts have. Each vendor's own tools.ts says which of its names are of which kind.
import type { JsonObject } from '../lib/files/json.ts';
import { patchedFiles } from '../lib/shell/patch.ts';
import { fromPowerShell } from '../lib/shell/powershell.ts';
import { shellWord } from '../lib/shell/quote.ts';
import { identifier, string } from './fields.ts';
import type { Action, Call } from './timeline.ts';
import { View, viewOf } from './view.ts';

/** What a call does, in the timeline's terms. */
export type Use = Action & Pick<Call, 'skill'>;
export type Tool = (input: View) => Use;
export type Tools = ReadonlyMap<string, Tool>;

/** A table of tools by name, from rows of a kind and the names that have it. */
export const toolsOf = (rows: [Tool, names: string][]): Tools =>
  new Map(rows.flatMap(([tool, names]) => names.split(/\s+/).map((name) => [name, tool])));

/** A command given as text or as an argument vector. */
export function commandText(command: unknown): string {
  if (!Array.isArray(command)) return string(command);
  const argv = command.map(string);
  return argv.length === 3 && /^-(?:l?c|Command)$/.test(argv[1] ?? '')
    ? (argv[2] ?? '')
    : argv.map(shellWord).join(' ');
}

/** The value of the first of these fields that has one. */
function firstOf(input: View, ...names: string[]): unknown {
  for (const name of names) {
    const value = input.get(name);
    if (value !== undefined && value !== null) return value;
  }
  return undefined;
}

function pathsOf(input: View): string[] {
  const paths = firstOf(input, 'file_path', 'filePath', 'path', 'absolute_path', 'notebook_path', 'paths', 'include');
  return (Array.isArray(paths) ? paths : [paths]).map(string).filter(Boolean);
}

export const look: Tool = () => ({ tool: 'look' });
export const other: Tool = () => ({ tool: 'other' });
export const read: Tool = (input) => ({ tool: 'read', paths: pathsOf(input) });
export const write: Tool = (input) => ({ tool: 'write', paths: pathsOf(input) });

/** One tool that shows or changes a file, as its `command` says. */
export const editor: Tool = (input) => (input.get('command') === 'view' ? read(input) : write(input));

export const patch: Tool = (input) => ({
  tool: 'write',
  paths: patchedFiles(string(firstOf(input, 'input', 'patch', 'patchText', 'command'))),
});

const running = (command: string): Use => (command ? { tool: 'shell', command } : { tool: 'look' });

export const shell: Tool = (input) => running(commandText(firstOf(input, 'command', 'cmd', 'keystrokes')));

export const powershell: Tool = (input) => running(fromPowerShell(commandText(input.get('command'))));

export const poll: Tool = (input) => ({
  tool: 'poll',
  task: identifier(firstOf(input, 'bash_id', 'task_id', 'session_id', 'pid', 'shellId', 'sessionId')),
});

const skillIn = (input: View) => /[^\s/]\S*/.exec(string(firstOf(input, 'skill', 'name', 'command')))?.[0];

export const skill: Tool = (input) => ({ tool: 'look', skill: skillIn(input) });
export const slashCommand: Tool = (input) => ({ tool: 'other', skill: skillIn(input) });

/** For a host that has no tool for skills: its agent uses one by reading `<name>/SKILL.md`. */
export const orSkill =
  (tool: Tool): Tool =>
  (input) => {
    const use = tool(input);
    const text = use.tool === 'shell' ? use.command : use.tool === 'read' ? use.paths.join(' ') : '';
    if (text.includes('/SKILL.md')) use.skill = /\/([\w.:-]{1,100})\/SKILL\.md/.exec(text)?.[1];
    return use;
  };

/** An MCP tool of these kinds shows a file or a page, and prints no words of its own. */
const MCP_LOOK =
  /(?:^|[_-])(?:read|fetch|search|grep|browse|scrape|snapshot|file_contents?|get_file|list_dir(?:ectory)?|list_files|directory_tree|library-docs)(?:$|[_-])/i;

export const mcpUse = (name: string): Use => ({ tool: MCP_LOOK.test(name.split('__').at(-1) ?? '') ? 'look' : 'mcp' });

/** What a call does, by a vendor's table. `isMcp` is for a host whose MCP tools have no prefix. */
export const actionsBy =
  (tools: Tools) =>
  (name: string, input: JsonObject | View, isMcp = name.startsWith('mcp_')): Use =>
    isMcp ? mcpUse(name) : (tools.get(name) ?? other)(input instanceof View ? input : viewOf(input));

import type { JsonObject } from '../files/json.ts';
import { patchedFiles } from '../shell/patch.ts';
import { shellWord } from '../shell/quote.ts';
import { words } from '../text/words.ts';
import { identifier, string } from './fields.ts';
import type { Action } from './timeline.ts';

// Hosts name their tools alike, and ATIF carries any host's names, so the adapters share one table.
const SHELL = words(`bash shell powershell shellcommand localshell execcommand runshellcommand executebash bashcommand
  terminal runterminalcmd executecommand containerexec`);
const READ = words('read view readfile readmanyfiles notebookread viewimage');
const WRITE = words('write edit multiedit notebookedit writefile editfile createfile create replace strreplace insert');
const POLL = words('bashoutput taskoutput writestdin readbackgroundoutput readbash writebash readpowershell');
const LOOK =
  words(`glob grep rg ls list find listdir listdirectory grepfiles grepsearch searchfilecontent codesearch lsp
  webfetch websearch googlewebsearch todowrite todoread writetodos updateplan updatetopic tasktracker taskcreate taskupdate
  tasklist taskget reportintent toolsearch skill activateskill think finish marktaskcomplete listbash listagents waitagent
  listbackgroundprocesses listmcpresourcestool readmcpresourcetool listmcpresources readmcpresource`);
/** An MCP tool of these kinds shows a file or a page, and prints no words of its own. */
const MCP_LOOK =
  /(?:^|[_-])(?:read|fetch|search|grep|browse|scrape|snapshot|file_contents?|get_file|list_dir(?:ectory)?|list_files|directory_tree|library-docs)(?:$|[_-])/i;

function pathsOf(input: JsonObject): string[] {
  const named = input.file_path ?? input.filePath ?? input.path ?? input.absolute_path ?? input.notebook_path;
  const paths = named ?? input.paths ?? input.include;
  return (Array.isArray(paths) ? paths : [paths]).map(string).filter(Boolean);
}

/** A command given as text or as an argument vector. */
export function commandText(command: unknown): string {
  if (!Array.isArray(command)) return string(command);
  const argv = command.map(string);
  return argv.length === 3 && /^-(?:l?c|Command)$/.test(argv[1] ?? '')
    ? (argv[2] ?? '')
    : argv.map(shellWord).join(' ');
}

/** What a call of a tool does, in the timeline's terms. */
export function actionOf(name: string, input: JsonObject, isMcp = /^mcp_/.test(name)): Action {
  if (isMcp) return MCP_LOOK.test(name.split('__').at(-1) ?? '') ? { tool: 'look' } : { tool: 'mcp' };
  const tool = name.toLowerCase().replace(/[^a-z]/g, '');
  if (SHELL.has(tool)) {
    const command = commandText(input.command ?? input.cmd ?? input.keystrokes);
    // In PowerShell a backslash parts a path, where the shell parser would read an escape.
    return command
      ? { tool: 'shell', command: tool === 'powershell' ? command.replaceAll('\\', '/') : command }
      : { tool: 'look' };
  }
  const isEditor = tool.startsWith('strreplace') && input.command !== undefined;
  if (READ.has(tool) || (isEditor && input.command === 'view')) return { tool: 'read', paths: pathsOf(input) };
  if (WRITE.has(tool) || isEditor) return { tool: 'write', paths: pathsOf(input) };
  if (tool === 'applypatch' || tool === 'patch') {
    return { tool: 'write', paths: patchedFiles(string(input.input ?? input.patch ?? input.patchText)) };
  }
  if (POLL.has(tool)) {
    const task = input.bash_id ?? input.task_id ?? input.session_id ?? input.pid ?? input.shellId ?? input.sessionId;
    return { tool: 'poll', task: identifier(task) };
  }
  return LOOK.has(tool) ? { tool: 'look' } : { tool: 'other' };
}

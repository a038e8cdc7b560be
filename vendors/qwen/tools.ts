import type { JsonObject } from '../../lib/files/json.ts';
import { resolvePath } from '../../lib/shell/paths.ts';
import { object, string } from '../fields.ts';
import type { Call } from '../timeline.ts';
import { actionsBy, look, read, shell, skill, toolsOf, type Use, write } from '../tools.ts';

export const tools = toolsOf([
  [shell, 'run_shell_command monitor'],
  [read, 'read_file read_many_files'],
  [write, 'write_file edit replace notebook_edit'],
  [skill, 'skill'],
  [
    look,
    `glob grep_search search_file_content list_directory lsp web_fetch web_search todo_write tool_search
     read_mcp_resource list_agents task_list cron_list get_goal`,
  ],
]);

const actionOf = actionsBy(tools);

/** What a call does and where. A tool that is not offered from the start is called through `tool_call`. */
export function useOf(called: string, given: JsonObject, root: string | undefined): Use & Pick<Call, 'name' | 'cwd'> {
  const [name, input] = called === 'tool_call' ? [string(given.name), object(given.arguments)] : [called, given];
  const folder = string(input.directory);
  return { name, cwd: folder ? resolvePath(root ?? '.', folder) : root, ...actionOf(name, input) };
}

import type { JsonObject } from '../../lib/files/json.ts';
import { editor, look, mcpUse, other, read, shell, type Tools, toolsOf, type Use, write } from '../tools.ts';
import { viewOf } from '../view.ts';

/** Tools of agents that are read only through their trajectories, such as OpenHands, Terminus and Cline. */
const OWN = toolsOf([
  [shell, 'execute_bash bash_command terminal run_terminal_cmd execute_command'],
  [read, 'view_file'],
  [write, 'edit_file create_file'],
  [editor, 'str_replace_based_edit_tool file_editor'],
  [look, 'finish task_tracker mark_task_complete'],
]);

const plain = (name: string) => name.toLowerCase().replace(/[^a-z]/g, '');

/** A trajectory carries any host's names, in whatever spelling its converter chose. The first table with a name wins. */
export function actionsAmong(tables: Tools[]): (name: string, input: JsonObject) => Use {
  const rows = [...tables, OWN].flatMap((table) => [...table]).reverse();
  const tools = new Map(rows.map(([name, tool]) => [plain(name), tool]));
  return (name, input) => (name.startsWith('mcp_') ? mcpUse(name) : (tools.get(plain(name)) ?? other)(viewOf(input)));
}

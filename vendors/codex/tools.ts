import { actionsBy, look, orSkill, other, patch, poll, read, shell, type Tool, toolsOf } from '../tools.ts';

/** Waits for a script that goes on in a cell. */
const wait: Tool = (input) =>
  input.get('cell_id') ? { tool: 'poll', task: `cell ${input.string('cell_id')}` } : other(input);
const command = orSkill(shell);

export const tools = toolsOf([
  // Hooks are told `Bash`, whichever of the others the model called.
  [command, 'exec_command shell_command shell local_shell container.exec Bash'],
  [read, 'read_file view_image'],
  [patch, 'apply_patch'],
  [poll, 'write_stdin'],
  [wait, 'wait'],
  [
    look,
    'update_plan web_search tool_search list_dir grep_files list_agents wait_agent list_mcp_resources read_mcp_resource',
  ],
]);

export const actionOf = actionsBy(tools);
export const runsCommand = (name: string): boolean => tools.get(name) === command;

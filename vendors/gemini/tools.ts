import { actionsBy, look, poll, read, shell, skill, toolsOf, write } from '../tools.ts';

export const tools = toolsOf([
  [shell, 'run_shell_command'],
  [read, 'read_file read_many_files'],
  [write, 'write_file replace'],
  [poll, 'read_background_output'],
  [skill, 'activate_skill'],
  [
    look,
    `glob grep_search search_file_content list_directory web_fetch google_web_search write_todos update_topic
     list_background_processes list_mcp_resources read_mcp_resource`,
  ],
]);

export const actionOf = actionsBy(tools);

import type { JsonObject } from '../../lib/files/json.ts';
import { objects } from '../fields.ts';
import { actionsBy, look, patch, poll, read, shell, type Tool, toolsOf, type Use, write } from '../tools.ts';

const toolsWith = (terminal: Tool) =>
  toolsOf([
    [terminal, 'run_in_terminal send_to_terminal runTerminalCommand create_and_run_task'],
    [read, 'read_file'],
    [
      write,
      `create_file create_directory replace_string_in_file multi_replace_string_in_file insert_edit_into_file
     edit_notebook_file editFiles createFile`,
    ],
    [poll, 'get_terminal_output await_terminal'],
    [look, 'file_search grep_search semantic_search list_dir get_errors fetch_webpage manage_todo_list memory'],
  ]);
const OWN_TOOLS = toolsWith(shell);

/** Copilot CLI has an `apply_patch` too, so that name tells nothing. */
export const isOwnTool = (name: string): boolean => OWN_TOOLS.has(name);

/** Brings the tools that name their files or their command in other ways into the usual form. */
function usualInput(input: JsonObject): JsonObject {
  const [task] = objects([input.task]);
  if (task) return { command: [task.command, task.args ?? []].flat().join(' ') };
  const paths = [
    input.files ?? [],
    input.dirPath ?? [],
    objects(input.replacements).map((each) => each.filePath),
  ].flat();
  return paths.length > 0 ? { paths } : input;
}

/** What a call does, where the terminal takes its commands as `terminal` does. */
export function usesWith(terminal: Tool): (name: string, input: JsonObject) => Use {
  const actionOf = actionsBy(new Map([...toolsWith(terminal), ['apply_patch', patch]]));
  return (name, input) => actionOf(name, usualInput(input));
}

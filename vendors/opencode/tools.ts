import type { JsonObject } from '../../lib/files/json.ts';
import { actionsBy, look, patch, read, shell, skill, toolsOf, type Use, write } from '../tools.ts';
import { viewOf } from '../view.ts';

export const tools = toolsOf([
  [shell, 'bash shell'],
  [read, 'read'],
  [write, 'write edit multiedit'],
  [patch, 'apply_patch patch'],
  [(input) => skill(input.has('id') ? viewOf({ name: input.get('id') }) : input), 'skill'],
  [look, 'glob grep list lsp codesearch webfetch websearch todowrite todoread'],
]);

const byTable = actionsBy(tools);

/** An MCP tool is named `server_tool`. */
export const actionOf = (name: string, input: JsonObject): Use =>
  byTable(name, input, name.includes('_') && !tools.has(name));

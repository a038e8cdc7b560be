import type { JsonObject } from '../../lib/files/json.ts';
import { actionsBy, look, patch, poll, read, shell, skill, toolsOf, type Use, write } from '../tools.ts';

export const tools = toolsOf([
  [shell, 'Execute'],
  [read, 'Read'],
  [write, 'Create Edit MultiEdit'],
  [patch, 'ApplyPatch'],
  [poll, 'TaskOutput'],
  [skill, 'Skill'],
  [look, 'LS Grep Glob FetchUrl WebSearch ToolSearch TodoWrite'],
]);

const byTable = actionsBy(tools);

/** An MCP tool is named `server___tool`. */
export const actionOf = (name: string, input: JsonObject): Use => byTable(name, input, name.includes('___'));

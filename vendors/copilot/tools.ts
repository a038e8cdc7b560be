import { actionsBy, editor, look, patch, poll, powershell, read, shell, skill, toolsOf, write } from '../tools.ts';

export const tools = toolsOf([
  [shell, 'bash local_shell'],
  [powershell, 'powershell'],
  [read, 'view'],
  [write, 'create edit str_replace insert'],
  [editor, 'str_replace_editor'],
  [patch, 'apply_patch'],
  [poll, 'read_bash write_bash read_powershell write_powershell'],
  [skill, 'skill'],
  [look, 'glob grep rg lsp web_fetch web_search report_intent think list_bash list_powershell list_agents'],
]);

export const actionOf = actionsBy(tools);

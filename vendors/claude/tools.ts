import { actionsBy, look, poll, powershell, read, shell, skill, slashCommand, toolsOf, write } from '../tools.ts';

export const tools = toolsOf([
  [shell, 'Bash Monitor'],
  [powershell, 'PowerShell'],
  [read, 'Read NotebookRead View'],
  [write, 'Write Edit MultiEdit NotebookEdit'],
  [poll, 'BashOutput TaskOutput'],
  [skill, 'Skill'],
  [slashCommand, 'SlashCommand'],
  [
    look,
    `Glob Grep LS LSP WebFetch WebSearch ToolSearch TodoWrite TodoRead TaskCreate TaskUpdate TaskList TaskGet ListAgents
     ListMcpResourcesTool ReadMcpResourceTool`,
  ],
]);

export const actionOf = actionsBy(tools);

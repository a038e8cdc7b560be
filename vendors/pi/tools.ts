import { actionsBy, look, orSkill, powershell, read, shell, toolsOf, write } from '../tools.ts';

export const tools = toolsOf([
  [shell, 'bash'],
  [powershell, 'powershell'],
  [orSkill(read), 'read'],
  [write, 'write edit'],
  [look, 'grep find ls'],
]);

export const actionOf = actionsBy(tools);

// Tells `ran` what only a hook can see: that the agent edited a file while a verb was at work.
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { markCall, markEdit } from '../flow/edits.ts';
import { watchesOf } from '../flow/runs.ts';
import { attempt } from '../state/store.ts';
import type { Handler } from './handler.ts';

export const noteVerbCall: Handler<'beforeTool'> = ({ call: { action } }, { project }) => {
  if (action.tool !== 'shell') return undefined;
  const words = action.command.split(/[\s;&|()"']+/);
  for (const { verb } of watchesOf(project)) if (words.includes(verb)) markCall(project, verb);
  return undefined;
};

export const noteEdit: Handler<'afterTool'> = ({ call: { action, cwd }, result }, { project }) => {
  if (action.tool !== 'write' || result.status === 'failed' || watchesOf(project).length === 0) return undefined;
  for (const path of action.paths) attempt(() => markEdit(project, realpathSync.native(resolve(cwd, path))));
  return undefined;
};

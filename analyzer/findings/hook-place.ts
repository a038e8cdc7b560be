import { quoted } from './names.ts';

export interface HookAt {
  host: string;
  event: string;
  /** Absent where the host does not record it. */
  command: string | undefined;
}

/** The file of settings that holds a hook's command, where one on this machine does. */
export type SettingsFinder = (hook: HookAt) => string | undefined;

/** The sentence of a fix that says which hook it is about. */
export function whereSet(hook: HookAt, find?: SettingsFinder): string {
  const { event, command } = hook;
  const under = `under ${quoted(event)} in`;
  if (!command) return `The host does not record which hook it is: look ${under} its settings and its plugins.`;
  const found = find?.(hook);
  const usual = command.includes('PLUGIN_ROOT')
    ? "a plugin's hooks/hooks.json"
    : "the host's settings, the project's or the user's";
  // A host may record a hook's status message or prompt in place of a command.
  const named = /^[A-Z][a-z]+ /.test(command) ? 'The host records it as' : 'Its command is';
  return `${named} ${quoted(command, 200)}, set ${under} ${found ? quoted(found) : usual}.`;
}

// The choices of the tool picker. A program takes what `--source` takes: its verbs and its own hooks.
import { hookName } from '../../analyzer/calls/hook-name.ts';
import { isOwnTool, toolOf } from '../../analyzer/findings/names.ts';
import { isWantedSource } from '../../analyzer/settings.ts';
import { memoised } from '../../lib/text/lists.ts';
import { hookTool, type Tool } from './data.ts';

export const programOf = (source: string): string => toolOf({ source, channel: 'verb' });

/** The programs that take a showing or a hook which goes by these names. */
export type TakersOf = (names: string[]) => string[];

export function takersAmong(programs: string[]): TakersOf {
  const distinct = [...new Set(programs)];
  const takersOf = memoised((name) => distinct.filter((program) => isWantedSource({ sources: [program] }, name)));
  return (names) => [...new Set(names.flatMap(takersOf))];
}

export const toolOfHook = (command: string): string => hookTool(hookName(command).label);

export interface Offered {
  name: string;
  count: number;
  size: string;
}

export const largestFirst = (offered: Offered[]): Offered[] => offered.toSorted((a, b) => b.count - a.count);

/** The user's own programs, then the others, then the hooks. */
export function toolChoices(programs: Offered[], hooks: Offered[], own: string[]): Tool[] {
  const isOwn = ({ name }: Offered) => isOwnTool(own, name);
  const groups = {
    'Your tools': programs.filter(isOwn),
    Programs: programs.filter((program) => !isOwn(program)),
    Hooks: hooks,
  };
  return Object.entries(groups).flatMap(([group, offered]) =>
    offered.filter(({ count }) => count > 0).map(({ name, size }) => ({ name, label: name, size, group })),
  );
}

// The user's tools may be run in several ways, such as `spade` and `npm run dig`. Each way counts as the tool.
import { parseCommandLine } from '../../lib/shell/parse.ts';
import { type Invocation, invocationOf } from './invocation.ts';

export interface Alias {
  name: string;
  program: string;
  /** The arguments that belong to the way, and not to the tool. */
  opening: string[];
}

const textsOf = ({ args }: Pick<Invocation, 'args'>) => args.map(({ text }) => text);

export const aliasesOf = (tools: Record<string, string[]>): Alias[] =>
  Object.entries(tools).flatMap(([name, ways]) =>
    ways.flatMap((way) => {
      const command = parseCommandLine(way).commands.at(-1);
      if (!command || (command.program === name && command.args.length === 0)) return [];
      return { name, program: command.program, opening: textsOf(invocationOf(command)) };
    }),
  );

export function asTool(invocation: Invocation, aliases: Alias[]): Invocation {
  const opens = ({ program, opening }: Alias) =>
    program === invocation.program && opening.every((text, at) => invocation.args[at]?.text === text);
  const alias = aliases.find(opens);
  if (!alias) return invocation;
  const { command } = invocation;
  const last = alias.opening.at(-1);
  const args = command.args.slice(command.args.findIndex(({ text }) => text === last) + 1);
  return invocationOf({ ...command, program: alias.name, args });
}

import { filesWritten } from '../../analyzer/commands/files.ts';
import type { SimpleCommand } from '../../shell/command.ts';
import { resolvePath } from '../../shell/paths.ts';
import { words } from '../../text/words.ts';
import { STATE_FOLDER } from '../checkout.ts';
import { type Door, type Objection, refuse } from './door.ts';
import { gitCall } from './git.ts';

const ALTERS = words('rm rmdir unlink shred mv truncate chmod chown ln dd install vi vim nano ed');
const RUNS_CODE = words('node python ruby perl');

/** Every path that a command writes, removes or moves, as far as its words show. */
export function filesChanged(command: SimpleCommand): string[] {
  const { program, args, dir } = command;
  const alters = ALTERS.has(program) || (program === 'find' && args.some(({ text }) => /^(?:-delete|rm)$/.test(text)));
  const operands = alters ? args.filter(({ text }) => !text.startsWith('-')) : [];
  return [...filesWritten(command), ...operands.map(({ text }) => resolvePath(dir, text.replace(/^of=/, '')))];
}

const REASON = `The hooks alone write what is in ${STATE_FOLDER}. Read it with \`nextline records\`, and change it with nextline's own commands or by asking the owner.`;

export const recordsAt = (path: string): Objection | undefined =>
  path.split('/').includes(STATE_FOLDER) ? refuse(REASON) : undefined;

export const records: Door = (command) => {
  const { program, args, input } = command;
  if (/^nextline(?:\.cjs)?$/.test(program) && args[0]?.text === 'hook' && !args.some(({ text }) => text === '--help'))
    return refuse(
      'Feeding the hook by hand writes records of things that did not happen. To test it, run `nextline doctor`.',
    );
  const clean = gitCall(command);
  const spared =
    args.some(({ text }) => text.includes(STATE_FOLDER)) || clean?.operands.some(({ text }) => text !== '.');
  if (clean?.verb === 'clean' && clean.has('-x', '-X') && !clean.has('-n', '--dry-run') && !spared)
    return refuse(
      `This also deletes the hooks' records. Name the folders to clean, or use -x with \`-e ${STATE_FOLDER}\`.`,
    );
  const code = RUNS_CODE.has(program) ? [input, ...args.map(({ text }) => text)].join(' ') : '';
  if (code.includes(`${STATE_FOLDER}/`) && /write|append|unlink|remove|rename|\brm|truncate|["'][wa]["']/i.test(code))
    return refuse(REASON);
  return filesChanged(command).map(recordsAt).find(Boolean);
};

import { filesWritten } from '../../analyzer/commands/files.ts';
import type { SimpleCommand } from '../../shell/command.ts';
import { resolvePath } from '../../shell/paths.ts';
import { words } from '../../text/words.ts';
import { STATE_FOLDER } from '../checkout.ts';
import { type Door, type Objection, refuse } from './door.ts';
import { gitCall } from './git.ts';
import { removes } from './removal.ts';

const ALTERS = words('rm rmdir unlink shred mv truncate chmod chown dd install vi vim nano ed');
const RUNS_CODE = words('node python ruby perl');

const CHANGES_FILES =
  /(?:write|append)_?(?:File|text|bytes)|WriteStream|File\.write|unlink|remove|rename|\brm|truncate|["'](?:[wa]b?\+?|>>?)["']/i;

/** The words of a command that may name what it alters. */
function altered({ program, args }: SimpleCommand): string[] {
  const texts = args.map(({ text }) => text);
  if (program === 'ln') return texts.slice(-1);
  if (program !== 'find') return ALTERS.has(program) ? texts : [];
  const spared = (at: number) => /^(?:!|-not)$/.test(texts[at - 2] ?? '') || texts[at + 1] === '-prune';
  return texts.includes('-delete') || texts.includes('rm') ? texts.filter((_, at) => !spared(at)) : [];
}

/** Every path that a command writes, removes or moves, as far as its words show. */
export function filesChanged(command: SimpleCommand): string[] {
  const operands = altered(command).filter((text) => !text.startsWith('-'));
  return [...filesWritten(command), ...operands.map((text) => resolvePath(command.dir, text.replace(/^of=/, '')))];
}

const REASON = `The hooks alone write what is in ${STATE_FOLDER}. Read it with \`nextline records\`, and change it with nextline's own commands or by asking the owner.`;

export const recordsAt = (path: string): Objection | undefined =>
  path.split('/').includes(STATE_FOLDER) ? refuse(REASON) : undefined;

export const records: Door = (command, { project }) => {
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
  if (code.includes(`${STATE_FOLDER}/`) && CHANGES_FILES.test(code)) return refuse(REASON);
  if (removes(command, project.local)) return refuse(REASON);
  return filesChanged(command).map(recordsAt).find(Boolean);
};

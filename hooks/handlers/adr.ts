import { existsSync, mkdirSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { settingsOf } from '../../config/settings.ts';
import { readText } from '../../lib/files/encoding.ts';
import { clip, oneLine } from '../../lib/text/printable.ts';
import { UserError } from '../../lib/text/user-error.ts';
import type { Project } from '../project.ts';
import { attempt } from '../state/store.ts';

const USUAL = ['docs/adr', 'doc/adr', 'docs/adrs', 'docs/decisions', 'docs/architecture/decisions', 'adr', 'decisions'];

/** Where a folder is, or would be made, once links are followed. */
const realPlaceOf = (path: string): string =>
  existsSync(path) ? realpathSync.native(path) : realPlaceOf(dirname(path));

function folderOf({ root, top = root, config }: Project): string {
  const given = settingsOf(config.answers)?.adr;
  if (given) return resolve(root, given);
  // adr-tools keeps the folder's name in this file.
  const named = attempt(() => readText(join(top, '.adr-dir')).trim());
  const folder = join(top, named || (USUAL.find((each) => existsSync(join(top, each))) ?? 'docs/adr'));
  // Only the config may send a hook's writes out of the repository: a file or a link in it may not.
  if (relative(top, realPlaceOf(folder)).startsWith('..'))
    throw new UserError(
      `${folder} leads out of the repository, so no decision record was started. Name a folder under answers.adr.`,
    );
  return folder;
}

/** Starts the next numbered decision record, and gives its path. */
export function startAdr(project: Project, question: string, answer: string): string {
  const folder = folderOf(project);
  mkdirSync(folder, { recursive: true });
  const numbers = readdirSync(folder).flatMap(
    (name) => /^(?:adr[-_]?)?(\d{1,5})(?!\d|-\d\d-\d\d)/i.exec(name)?.[1] ?? [],
  );
  const number = Math.max(0, ...numbers.map(Number)) + 1;
  const title = clip(oneLine(question).replace(/^(?:\[one.way\]|one.way:) */i, ''), 100);
  const slug =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.slice(0, 8)
      .join('-')
      .slice(0, 60) ?? 'decision';
  const file = join(folder, `${String(number).padStart(numbers[0]?.length ?? 4, '0')}-${slug}.md`);
  const note = [
    `# ${number}. ${title}`,
    `Date: ${new Date().toISOString().slice(0, 10)}`,
    `## Context\n\nThe owner was asked:\n\n> ${oneLine(question)}\n\nTODO: what led to the question, and the options.`,
    `## Decision\n\nThe owner answered:\n\n> ${oneLine(answer)}`,
    '## Consequences\n\nTODO: what follows from it, and what it would cost to undo.',
  ];
  writeFileSync(file, `${note.join('\n\n')}\n`, { flag: 'wx' });
  return relative(project.root, file);
}

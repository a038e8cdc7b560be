import { join, posix, relative, resolve, sep } from 'node:path';
import { milliseconds } from '../../config/duration.ts';
import { UserError } from '../../text/user-error.ts';
import { changedFiles } from '../git.ts';
import type { Project } from '../project.ts';
import { filesUnder, fixedPart, modifiedAt } from './files.ts';

/** The name of the one subject of a flow without `subject`. */
export const REPOSITORY = '';

const TOKENS: Record<string, string> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

/** Reads a subject's name out of the path of its file, or of any file in its folder. */
function nameReader({ root }: Project, subject: string): (file: string) => string | undefined {
  let slots = 0;
  const source = posix
    .normalize(subject)
    .replace(/\/$/, '')
    .replace(/\{name\}|\*\*\/?|\{[^{}]*,[^{}]*\}|[^\w/]/g, (token) => {
      if (token === '{name}') return slots++ === 0 ? '([^/]+)' : '\\1';
      if (token.length > 2 && token.startsWith('{')) return `(?:${token.slice(1, -1).replaceAll(',', '|')})`;
      return TOKENS[token] ?? `\\${token}`;
    });
  const pattern = new RegExp(`^${source}(?:/|$)`, 's');
  return (file) => pattern.exec(file.slice(root.length + 1).replaceAll(sep, '/'))?.[1];
}

const candidates = ({ root }: Project, subject: string) => filesUnder(join(root, fixedPart(subject)));

/** The subjects that git sees as changed or new and that were touched lately, the newest first. */
export function subjectsInProgress(project: Project): string[] {
  const { subject, recent = '3h' } = project.config;
  if (!subject) return [REPOSITORY];
  const nameOf = nameReader(project, subject);
  const since = Math.max(1, Date.now() - milliseconds(recent));
  const touched = (changedFiles(project, [fixedPart(subject)]) ?? candidates(project, subject))
    .flatMap((file) => {
      const name = nameOf(file);
      return name === undefined ? [] : [{ name, time: modifiedAt(file) }];
    })
    .filter(({ time }) => time >= since)
    .sort((a, b) => b.time - a.time);
  return [...new Set(touched.map(({ name }) => name))];
}

export function allSubjects(project: Project): string[] {
  const { subject } = project.config;
  if (!subject) return [REPOSITORY];
  const nameOf = nameReader(project, subject);
  return [...new Set(candidates(project, subject).flatMap((file) => nameOf(file) ?? []))].sort();
}

/** The subject that someone means by a name or by the path of its file. Without either, the one in progress. */
export function chooseSubject(project: Project, given: string | undefined, cwd: string): string | undefined {
  const { subject } = project.config;
  if (!subject || given === undefined) return subjectsInProgress(project)[0];
  const path = resolve(cwd, given);
  const name = relative(project.root, path).startsWith('..') ? undefined : nameReader(project, subject)(path);
  if (!/\/|^\.{0,2}$/.test(given)) {
    // In the subject's own folder, its file goes without a slash.
    const isFile = name !== undefined && modifiedAt(path) > 0 && !allSubjects(project).includes(given);
    return isFile ? name : given;
  }
  if (name === undefined) throw new UserError(`"${given}" names no subject. Give the {name} part of ${subject}.`);
  return name;
}

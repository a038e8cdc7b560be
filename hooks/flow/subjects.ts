import { join, posix, relative, resolve, sep } from 'node:path';
import { milliseconds } from '../../config/duration.ts';
import { UserError } from '../../lib/text/user-error.ts';
import { remembered } from '../checkout.ts';
import type { Project } from '../project.ts';
import { changedUnder, committedUnder } from './changes.ts';
import { filesUnder, fixedPart, modifiedAt } from './files.ts';
import { settled } from './settled.ts';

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

const recentSince = ({ config }: Project) => Math.max(1, Date.now() - milliseconds(config.recent ?? '3h'));

/** The subjects of those files that were touched lately, the newest first. */
function touchedLately(project: Project, subject: string, files: string[]): string[] {
  const nameOf = nameReader(project, subject);
  const since = recentSince(project);
  const touched = files
    .flatMap((file) => {
      const name = nameOf(file);
      return name === undefined ? [] : [{ name, time: modifiedAt(file) }];
    })
    .filter(({ time }) => time >= since)
    .sort((a, b) => b.time - a.time);
  return [...new Set(touched.map(({ name }) => name))];
}

const changed = (project: Project, subject: string) =>
  touchedLately(project, subject, changedUnder(project, [fixedPart(subject)]) ?? candidates(project, subject));

const committed = (project: Project, subject: string) =>
  touchedLately(project, subject, committedUnder(project, fixedPart(subject), recentSince(project)));

/** The subjects that were touched lately and that git sees as changed or new, and then those committed here lately. */
export function subjectsInProgress(project: Project): string[] {
  const { subject } = project.config;
  if (!subject) return [REPOSITORY];
  return remembered(project, 'subjects', () => [
    ...new Set([...changed(project, subject), ...committed(project, subject)]),
  ]);
}

/** The first of them, for less work. */
export function subjectInProgress(project: Project): string | undefined {
  const { subject } = project.config;
  return subject ? (changed(project, subject)[0] ?? committed(project, subject)[0]) : REPOSITORY;
}

/** Up to this many files, a look at their times is quicker than starting git. */
const FEW_FILES = 300;

/** The same, without git while the session's last subject is still the newest, or nothing has changed. */
export function subjectAfterCall(project: Project, last: string | undefined): string | undefined {
  const { subject } = project.config;
  const files = subject ? filesUnder(join(project.root, fixedPart(subject)), FEW_FILES) : [];
  if (!subject || files.length > FEW_FILES) return subjectInProgress(project);
  const touched = touchedLately(project, subject, files);
  if (touched.length === 0 || touched[0] === last) return touched[0];
  return settled(project, `in progress ${touched}`, files, () => subjectInProgress(project));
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
  // A step command may have names of its own.
  if (!subject && project.config.step) return given ?? REPOSITORY;
  if (!subject || given === undefined) return subjectInProgress(project);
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

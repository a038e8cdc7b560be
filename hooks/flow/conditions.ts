import type { Condition, Tests } from '../../config/conditions.ts';
import { milliseconds } from '../../config/duration.ts';
import { listOf } from '../../config/settings.ts';
import { readText } from '../../lib/files/encoding.ts';
import { runShell } from '../programs.ts';
import type { Project } from '../project.ts';
import { attempt } from '../state/store.ts';
import { changedUnder } from './changes.ts';
import { filesOf, fixedPart, newestOf } from './files.ts';
import { gitTest } from './git-tests.ts';
import { filledRows, sectionText } from './markdown.ts';
import { lastSuccess, watchOf } from './runs.ts';
import { settled } from './settled.ts';
import { commandFor, NAME_VARIABLE, patternFor, withName } from './template.ts';

export interface Checked {
  met: boolean;
  /** What was found, either way, with `{name}` still in it. It holds no time, so it changes only with the state. */
  fact: string;
  next?: string | undefined;
  why?: string | undefined;
  /** The line to use where the config gives none. */
  advice?: string | undefined;
}

interface Scope {
  project: Project;
  name: string;
}

type Paths = string | string[];

const find = (paths: Paths, { project, name }: Scope) =>
  listOf(paths).flatMap((path) => filesOf(project.root, path, name));
const named = (paths: Paths) => listOf(paths).join(' or ');
const missing = (paths: Paths): Checked => ({ met: false, fact: `${named(paths)} is missing` });
const textOf = (file: string) => attempt(() => readText(file)) ?? '';

/** A checkout gives files new times in no useful order, so between committed files the times mean nothing. */
function allCommitted(files: string[], paths: string[], { project, name }: Scope): boolean {
  const anyChanged = () => files.some((file) => project.knownChanged.has(file));
  if (anyChanged()) return false;
  const folders = paths.map((path) => fixedPart(withName(path, name)));
  const ask = () => changedUnder(project, folders, ['--ignored']) !== undefined && !anyChanged();
  return settled(project, `committed ${name} ${paths}`, files, ask);
}

/** Conditions that came out alike, in the words of the first that has any. */
function together(results: Checked[], met: boolean): Checked {
  const worded = results.find(({ next }) => next) ?? results.find(({ why }) => why) ?? results[0];
  const advice = results.find((each) => each.advice)?.advice;
  return { ...worded, advice, met, fact: results.map(({ fact }) => fact).join(', and ') };
}

const TESTS: { [Kind in keyof Tests]: (given: Tests[Kind], scope: Scope) => Checked } = {
  exists(paths, scope) {
    const absent = listOf(paths).find((path) => find(path, scope).length === 0);
    return absent ? missing(absent) : { met: true, fact: `${listOf(paths).join(' and ')} exists` };
  },

  contains({ file, text = '', pattern }, scope) {
    const files = find(file, scope);
    if (files.length === 0) return missing(file);
    const holds = (content: string) =>
      pattern ? patternFor(pattern, scope.name).test(content) : content.includes(withName(text, scope.name));
    const met = files.some((each) => holds(textOf(each).replaceAll('\r\n', '\n')));
    return { met, fact: `${named(file)} ${met ? 'has' : 'lacks'} ${pattern ? `/${pattern}/` : `"${text}"`}` };
  },

  rows({ file, section, min = 1 }, scope) {
    const files = find(file, scope);
    if (files.length === 0) return missing(file);
    const count = files.reduce((sum, each) => sum + filledRows(sectionText(textOf(each), section) ?? ''), 0);
    return { met: count >= min, fact: `${section ?? named(file)} has ${count} of ${min} rows` };
  },

  newer({ file, than }, scope) {
    const made = find(file, scope);
    if (made.length === 0) return missing(file);
    const sources = find(than, scope);
    const met = newestOf(made) >= newestOf(sources) || allCommitted([...made, ...sources], [file, than].flat(), scope);
    return { met, fact: `${named(file)} is ${met ? 'newer' : 'older'} than ${named(than)}` };
  },

  ran(given, { project, name }) {
    const watch = watchOf(project, given);
    const success = lastSuccess(project, watch, name);
    if (success === 'none') return { met: false, fact: `${watch.verb} has not succeeded yet` };
    if (typeof success === 'object') return { met: false, fact: `${success.late} changed while ${watch.verb} ran` };
    const met = success === 'current';
    const files = named(watch.since) === '.' ? 'a file' : named(watch.since);
    return { met, fact: `${watch.verb} has ${met ? '' : 'not '}run since ${files} changed` };
  },

  git: (given, { project }) => gitTest(given, project),

  passes(given, { project, name }) {
    const { run, timeout = '10s' } = typeof given === 'string' ? { run: given } : given;
    const options = { cwd: project.root, timeout: milliseconds(timeout), env: { [NAME_VARIABLE]: name } };
    const { failure } = runShell(commandFor(run, name), { ...options, silent: true });
    return { met: !failure, fact: `\`${run}\` ${failure ?? 'passes'}` };
  },

  all(conditions, scope) {
    const met: Checked[] = [];
    for (const condition of conditions) {
      const result = check(condition, scope);
      if (!result.met) return result;
      met.push(result);
    }
    return together(met, true);
  },

  any(conditions, scope) {
    const unmet: Checked[] = [];
    for (const condition of conditions) {
      const result = check(condition, scope);
      if (result.met) return result;
      unmet.push(result);
    }
    return together(unmet, false);
  },

  not(condition, scope) {
    const { met, fact, next, why } = check(condition, scope);
    return { met: !met, fact, next, why };
  },
};

const test = <Kind extends keyof Tests>(kind: Kind, given: Tests[Kind], scope: Scope) => TESTS[kind](given, scope);

export function check({ next, why, ...tests }: Condition, scope: Scope): Checked {
  // The schema lets exactly one test through.
  const [kind, given] = Object.entries(tests)[0] as [keyof Tests, Tests[keyof Tests]];
  const result = test(kind, given, scope);
  return { ...result, next: result.next ?? next, why: result.why ?? why };
}

import { join } from 'node:path';
import { shellWord } from '../../lib/shell/quote.ts';
import { nearest } from '../../lib/text/nearest.ts';
import { UserError } from '../../lib/text/user-error.ts';
import { startOfRun } from '../flow/runs.ts';
import { allSubjects, chooseSubject } from '../flow/subjects.ts';
import { commandFor, NAME_VARIABLE, usesSlot } from '../flow/template.ts';
import { NESTED, pathIn } from '../programs.ts';
import { cliOf, openProject, type Project } from '../project.ts';
import { close } from './closing.ts';
import { execute, type Terminal } from './execute.ts';

/** Flags with which a tool describes its work and does none. A last `-h` is one too: with a value, it is a host or a height. */
const DOES_NOTHING = /^--(?:help|version|dry-run|list|list-?tests|collect-only|no-run)$/i;

function commandOf({ config: { verbs = {} }, root }: Project, key: string) {
  const verb = Object.hasOwn(verbs, key) ? verbs[key] : undefined;
  if (verb?.run) return verb.run.trimEnd();
  if (verb !== undefined)
    throw new UserError(
      `The verb "${key}" has no "run" in ${join(root, 'nextline.yaml')}. Run it through the project's own CLI, or add one.`,
    );
  const known = Object.keys(verbs);
  const likely = nearest(key, known);
  const listed = known.length > 0 ? `The verbs are: ${known.join(', ')}.` : 'Add it under "verbs".';
  throw new UserError(
    `unknown verb "${key}" in ${join(root, 'nextline.yaml')}. ${likely ? `Did you mean "${likely}"?` : listed}`,
  );
}

/** The first word is the subject's name, unless the flow has no subjects or the word is a flag. */
function splitName(project: Project, words: string[]): [name: string | undefined, args: string[]] {
  const [first, ...rest] = words;
  const isName =
    project.config.subject && first !== undefined && (!first.startsWith('-') || allSubjects(project).includes(first));
  const args = isName ? rest : words;
  return [isName ? first : undefined, args[0] === '--' ? args.slice(1) : args];
}

/** Runs a verb, prints its closing lines, and gives its exit code. */
export async function runVerb(
  key: string,
  words: string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
  terminal: Terminal,
): Promise<number> {
  const project = openProject(cwd);
  const template = commandOf(project, key);
  const [given, args] = splitName(project, words);
  const chosen = chooseSubject(project, given, cwd);
  if (chosen === undefined && usesSlot(template, 'name'))
    throw new UserError(
      `No ${project.config.subject} is in progress, so ${key} needs a name. Usage: ${cliOf(project)} run ${key} <name>`,
    );

  const command = [commandFor(template, chosen ?? ''), ...args.map(shellWord)].join(' ');
  const variables = { ...env, PATH: pathIn(project.root, env), [NAME_VARIABLE]: chosen, [NESTED]: '1' };
  const start = startOfRun(project, key, chosen);
  const { code, interrupted } = await execute(command, project.root, variables, terminal);
  const seconds = (Date.now() - start.time) / 1000;

  // The verb may have changed any file, and may have made the subject that is now in progress.
  const now = { ...project, knownChanged: new Set<string>(), answers: new Map() };
  const name = chosen ?? chooseSubject(now, undefined, cwd);
  const counts = !args.some((word) => DOES_NOTHING.test(word)) && args.at(-1) !== '-h';
  terminal.stdout.write(close({ project: now, verb: key, name, exit: code, interrupted, counts, seconds, start }, env));
  return code;
}

import { nearest } from '../../lib/text/nearest.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { UserError } from '../../lib/text/user-error.ts';
import { chooseSubject } from '../flow/subjects.ts';
import { asRow } from '../flow/template.ts';
import { bareProject, findProject, type Project } from '../project.ts';
import { close } from './closing.ts';

export interface AfterOptions {
  /** The verb that has ended. It need not be in the config. */
  verb: string;
  /** Its exit code. */
  exit: number;
  /** The step that your own code has worked out. Empty or null says that there is none. Without it, the config gives the step. */
  next?: string | null | undefined;
  /** The reason for `next`. */
  why?: string | null | undefined;
  /** The subject. The default is the one in progress. */
  name?: string | undefined;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** Where the lines go. The default is the process's stdout. */
  stdout?: { write(text: string): unknown };
}

/** What a shell reports for a command that SIGHUP, SIGINT, SIGQUIT or SIGTERM ended. */
const INTERRUPTED = [129, 130, 131, 143];

/** A CLI reports all its verbs, so an unlisted one is no fault. But a misspelt one would never satisfy `ran`. */
function misspelling({ config: { verbs = {} } }: Project, verb: string): string {
  const likely = Object.hasOwn(verbs, verb) ? undefined : nearest(verb, Object.keys(verbs));
  return likely ? `warning: "${oneLine(verb)}" is not under verbs. Add it, unless you meant "${likely}".\n` : '';
}

/** For the end of a verb of your own CLI: records the run, prints the step and the verb's result, and returns that text. */
export function afterVerb(options: AfterOptions): string {
  const { verb, exit, cwd = process.cwd(), env = process.env, stdout = process.stdout } = options;
  if (!verb || !Number.isInteger(exit))
    throw new UserError("afterVerb needs the verb and its exit code, as in afterVerb({ verb: 'build', exit: 0 }).");
  const { next, why } = options;
  if ([next, why].some((text) => typeof (text ?? '') !== 'string'))
    throw new UserError("afterVerb takes next and why as text, as in afterVerb({ verb, exit, next: 'mill sift' }).");
  const line = asRow(next ?? '');
  const none = next === undefined ? undefined : null;
  const given = line ? { next: line, why: asRow(why ?? '') || null } : none;
  const project = findProject(cwd) ?? bareProject(cwd);
  // A script that passes "$2" gives an empty name where it was given none.
  const name = chooseSubject(project, options.name || undefined, cwd);
  const run = { project, verb, name, exit, interrupted: INTERRUPTED.includes(exit), counts: true, given };
  const text = misspelling(project, verb) + close(run, env);
  stdout.write(text);
  return text;
}

import { delimiter, join } from 'node:path';
import { shellWord } from '../../shell/quote.ts';
import { nearest } from '../../text/nearest.ts';
import { UserError } from '../../text/user-error.ts';
import { callingAgent } from '../calling-agent.ts';
import { noteRun } from '../flow/runs.ts';
import { Seen } from '../flow/seen.ts';
import { allSubjects, chooseSubject } from '../flow/subjects.ts';
import { commandFor, NAME_VARIABLE, withName } from '../flow/template.ts';
import { NESTED } from '../programs.ts';
import { cliOf, openProject, type Project } from '../project.ts';
import { attempt, fileName } from '../state/store.ts';
import { afterFailure, afterSuccess, warnings } from './closing.ts';
import { execute, type Terminal } from './execute.ts';
import { Relay } from './relay.ts';

function verbOf({ config: { verbs = {} }, root }: Project, key: string) {
  const verb = Object.hasOwn(verbs, key) ? verbs[key] : undefined;
  if (verb) return verb;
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
  const verb = verbOf(project, key);
  const [given, args] = splitName(project, words);
  const chosen = chooseSubject(project, given, cwd);
  if (chosen === undefined && withName(verb.run, '') !== verb.run)
    throw new UserError(
      `No ${project.config.subject} is in progress, so ${key} needs a name. Usage: ${cliOf(project)} run ${key} <name>`,
    );

  const agent = callingAgent(project, env);
  const log = join(project.local, 'logs', `${fileName(key)}-${Date.now()}.log`);
  const relay = new Relay(terminal.stdout, env[NESTED] ? undefined : agent?.host.shell.outputLimit, log);
  const command = [commandFor(verb.run.trimEnd(), chosen ?? ''), ...args.map(shellWord)].join(' ');
  const PATH = [join(project.root, 'node_modules', '.bin'), env.PATH ?? '/usr/bin:/bin'].join(delimiter);
  const start = Date.now();
  const { code, interrupted } = await execute(
    command,
    project.root,
    { ...env, PATH, [NAME_VARIABLE]: chosen, [NESTED]: '1' },
    terminal,
    relay,
  );
  const seconds = ((Date.now() - start) / 1000).toFixed(1);
  relay.end();
  project.knownChanged.clear();

  // The verb may have made the subject that is now in progress.
  const name = chosen ?? chooseSubject(project, undefined, cwd);
  if (name !== undefined) attempt(() => noteRun(project, key, name, code === 0));
  const run = { project, verb, name, seen: agent?.session ? new Seen(project, agent.session) : undefined };
  const lines: string[] = [];
  if (!env[NESTED] && !interrupted)
    lines.push(...warnings(run), ...(code === 0 ? afterSuccess(run) : afterFailure(run, `${key} exited with ${code}`)));
  lines.push(code === 0 ? `${key} ok (${seconds}s)` : `${key} FAILED (exit ${code}, ${seconds}s)`);
  terminal.stdout.write(`${lines.join('\n')}\n`);
  return code;
}

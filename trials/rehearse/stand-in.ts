import { appendFileSync, existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import picomatch from 'picomatch';
import { invocationOf } from '../../analyzer/commands/invocation.ts';
import { complaintsIn, refusalOf } from '../../analyzer/judge/refusal.ts';
import type { Ask } from '../../analyzer/lines/asks.ts';
import { milliseconds } from '../../config/duration.ts';
import type { Config } from '../../config/schema.ts';
import { filesOf } from '../../hooks/flow/files.ts';
import { runProgram } from '../../hooks/programs.ts';
import type { Row } from '../../hooks/state/trace.ts';
import { parseCommandLine } from '../../shell/parse.ts';
import { shellWord } from '../../shell/quote.ts';
import { programName } from '../../shell/wrappers.ts';
import { clip, oneLine } from '../../text/printable.ts';
import { causeOf } from '../../text/user-error.ts';
import type { Action, Result } from '../../vendors/timeline.ts';

export type Fault = 'loop' | 'rejected' | 'dead-end' | 'step-limit';

/** Ends a rehearsal. */
export class Stuck extends Error {
  constructor(
    readonly fault: Fault,
    message: string,
  ) {
    super(message);
  }
}

export interface Deed {
  /** As it is shown, such as `write brief.md`. */
  text: string;
  output: string;
  /** Why a command failed, if it did. */
  failure?: string | undefined;
}

const PLACEHOLDER =
  /(["']?)(?:<([^<>\s][^<>]*)>|(?<![$@^])\{\{?([\w .|-]+)\}\}?|(?<=[ ="'])(\.\.\.|…|FILE|PATH|DIR|NAME|ID|URL|NUMBER|VALUE|N)(?=[ "']|$))\1/g;

/** The programs of a command line, and the wrappers that it starts them with. */
const programsOf = (command: string) =>
  parseCommandLine(command).commands.flatMap(({ program, text }) => [program, programName(text.split(/\s/)[0] ?? '')]);

/** Does what it is asked, inside one folder, and writes down what it did. */
export class StandIn {
  readonly rows: Row[] = [];
  readonly programs: Set<string>;

  constructor(
    private readonly root: string,
    private readonly cwd: string,
    private readonly settings: NonNullable<Config['rehearse']>,
    private readonly env: NodeJS.ProcessEnv,
    first: string,
  ) {
    this.programs = new Set([...programsOf(first), ...(settings.programs ?? []).map(programName)]);
  }

  do(ask: Ask, line: string): Deed {
    if (ask.kind === 'run')
      return this.run(
        this.permitted(this.filled(ask.text.replace(/^\$ | \[[^[\]]*\](?:\.\.\.)?(?= |$)/g, ''), shellWord)),
      );
    const path = this.inside(resolve(this.cwd, this.filled(ask.text.replace(/(?::\d+){1,2}$/, ''), String)));
    const shown = relative(this.root, path);
    if (ask.kind === 'write') this.write(path, shown, line);
    else if (filesOf(this.root, shown, '').length === 0)
      throw new Stuck('dead-end', `The line asks to read ${shown}, which does not exist.`);
    this.record({ tool: ask.kind, paths: [path] }, { text: '', status: 'ok' });
    return { text: `${ask.kind} ${shown}`, output: '' };
  }

  run(command: string): Deed {
    const { stdout: text, failure, exit } = this.shell(command);
    const status = failure ? 'failed' : 'ok';
    this.record({ tool: 'shell', command }, { text, status, exit });
    const { commands } = parseCommandLine(command, this.cwd);
    const outcome = { status, exit, complaints: complaintsIn(text), alone: commands.length === 1 } as const;
    const refusal = commands.map((each) => refusalOf(invocationOf(each), outcome)).find(Boolean);
    if (refusal) throw new Stuck('rejected', `\`${command}\` was refused as a command: ${oneLine(refusal)}`);
    return { text: command, output: text, failure: failure && `${failure}: ${clip(oneLine(text.slice(-300)), 300)}` };
  }

  private shell(command: string, env: NodeJS.ProcessEnv = {}) {
    const timeout = milliseconds(this.settings.timeout ?? '2m');
    return runProgram('sh', ['-c', `exec 2>&1\n${command}`], { cwd: this.cwd, timeout, env: { ...this.env, ...env } });
  }

  private filled(text: string, quote: (value: string) => string): string {
    const values = this.settings.placeholders ?? {};
    return text.replace(PLACEHOLDER, (whole, _, angled?: string, braced?: string, bare?: string) => {
      const name = (angled ?? braced ?? bare ?? '').trim();
      if (Object.hasOwn(values, name)) return quote(values[name] ?? '');
      throw new Stuck(
        'dead-end',
        `Nothing fills ${whole} in \`${text}\`. Print the value, or give "${name}" one under rehearse.placeholders.`,
      );
    });
  }

  /** A line is a tool's output, so what it names is run only as far as the config allows. */
  private permitted(command: string): string {
    const { commands, complete } = parseCommandLine(command, this.cwd);
    if (!complete)
      throw new Stuck('rejected', `\`${command}\` is not valid shell. Print a command that can be run as it is.`);
    const other = programsOf(command).find((program) => program !== 'cd' && !this.programs.has(program));
    if (other !== undefined)
      throw new Stuck(
        'dead-end',
        `The line asks to run ${other || command}, which the stand-in may not. List it under rehearse.programs.`,
      );
    for (const { writes, dir } of commands) for (const path of [dir, ...writes]) this.inside(path);
    return command;
  }

  private inside(path: string): string {
    let existing = path;
    while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
    if (path.startsWith('/') && `${realpathSync(existing)}/`.startsWith(`${this.root}/`)) return path;
    throw new Stuck(
      'dead-end',
      `The line names ${path}, which is outside the copy of the project. Print a relative path.`,
    );
  }

  private write(path: string, shown: string, line: string): void {
    const rule = this.settings.files?.find(
      (each) => picomatch(each.path, { dot: true })(shown) && new RegExp(each.line ?? '').test(line),
    );
    if (!rule)
      throw new Stuck(
        'dead-end',
        `The line asks to write ${shown}, and no rule says how. Add one under rehearse.files.`,
      );
    try {
      mkdirSync(dirname(path), { recursive: true });
      if (rule.append) appendFileSync(path, rule.append);
      else if (rule.run) {
        const { failure, stdout } = this.shell(rule.run, { FILE: path });
        if (failure) throw new Error(`\`${rule.run}\` ${failure} ${clip(oneLine(stdout), 200)}`);
      } else writeFileSync(path, rule.copy ? readFileSync(join(this.root, rule.copy)) : (rule.write ?? ''));
    } catch (error) {
      throw new Stuck(
        'dead-end',
        `The rule for ${rule.path}${rule.copy ? `, to copy ${rule.copy},` : ''} failed: ${causeOf(error)}. Correct it under rehearse.files.`,
      );
    }
  }

  private record(action: Action, result: Pick<Result, 'text' | 'status' | 'exit'>): void {
    const id = `step-${this.rows.length / 2 + 1}`;
    this.rows.push(
      { type: 'call', id, reply: id, name: action.tool, ...action, cwd: this.cwd },
      { type: 'result', call: id, ...result },
    );
  }
}

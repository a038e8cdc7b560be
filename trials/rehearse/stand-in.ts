import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { complaintsIn } from '../../analyzer/commands/complaints.ts';
import { invocationOf } from '../../analyzer/commands/invocation.ts';
import { asksOf } from '../../analyzer/judge/placed.ts';
import { refusalOf } from '../../analyzer/judge/refusal.ts';
import type { Ask, FileAsk } from '../../analyzer/lines/asks.ts';
import type { Showing } from '../../analyzer/showing.ts';
import type { Config } from '../../config/schema.ts';
import { filesOf } from '../../hooks/flow/files.ts';
import { globMatcher } from '../../hooks/flow/globs.ts';
import { parseCommandLine } from '../../shell/parse.ts';
import { programName } from '../../shell/wrappers.ts';
import { mask } from '../../text/mask.ts';
import { oneLine } from '../../text/printable.ts';
import { causeOf } from '../../text/user-error.ts';
import type { RehearsalFailure } from '../../vendors/timeline.ts';
import { filled, programsOf } from './commands.ts';
import type { Recording } from './recording.ts';
import type { Ran, Stage } from './stage.ts';
import { type Fault, Stuck } from './stuck.ts';

export interface RehearsedStep {
  did: string;
  /** The line that it printed. */
  line: string | null;
  /** In a scenario, what became of the commands that its lines name. */
  tried?: { command: string; result: 'accepted' | 'failed' | 'not tried'; why: string }[];
}

export interface Deed extends Partial<Ran> {
  /** As it is shown, such as `write brief.md`. */
  text: string;
  showings: Showing[];
  /** Set when the command was refused as a command. */
  refused?: Stuck | undefined;
  /** Set when it failed, and printed no line to go on with. */
  stranded?: Stuck | undefined;
}

/** Why a command failed, as the end of a sentence. */
export function failureOf({ output, exit, timedOut }: Ran): string | undefined {
  if (exit === 0 && !timedOut) return undefined;
  const said = oneLine(mask(output.slice(-5000))).slice(-300);
  return `${timedOut ? 'took too long' : `exited with ${exit}`}${said && `: ${said}`}`;
}

/** Does what it is asked, inside a copy of the project, and writes down what it did. */
export class StandIn {
  readonly steps: RehearsedStep[] = [];
  readonly failures: (RehearsalFailure & { fault: Fault })[] = [];

  constructor(
    readonly stage: Stage,
    readonly recording: Recording,
    readonly rules: NonNullable<Config['rehearse']>,
  ) {}

  /** What a line that `command` printed may have it run. */
  programsAfter(command: string): Set<string> {
    return new Set([...programsOf(command), ...(this.rules.programs ?? []).map(programName)]);
  }

  asksOf({ text }: Showing, programs: ReadonlySet<string>): Ask[] {
    return asksOf(text, programs, this.recording.settings.expect);
  }

  /** Lists a deed among the steps. */
  note({ text, showings }: Deed): RehearsedStep {
    const step = { did: mask(text), line: showings.at(-1)?.text ?? null };
    this.steps.push(step);
    return step;
  }

  fail({ fault, message }: Stuck, blamed?: Showing): void {
    const failure = { fault, message: oneLine(mask(message)), row: this.recording.lastRow };
    this.failures.push(blamed ? { ...failure, line: blamed.line } : failure);
  }

  async run(command: string): Promise<Deed> {
    const ran = await this.stage.shell(command);
    const { output, exit } = ran;
    const failure = failureOf(ran);
    const status = failure ? 'failed' : 'ok';
    this.recording.step({ tool: 'shell', command }, this.stage.cwd, { text: output, status, exit });
    const showings = this.recording.lastShowings();
    const { commands } = parseCommandLine(command, this.stage.cwd);
    const outcome = { status, exit, complaints: complaintsIn(output), alone: commands.length === 1 } as const;
    const refusal = commands.map((each) => refusalOf(invocationOf(each), outcome)).find(Boolean);
    const deed: Deed = { ...ran, text: command, showings };
    if (refusal) deed.refused = new Stuck('rejected', `\`${command}\` was refused as a command: ${refusal}`);
    if (failure && showings.length === 0)
      deed.stranded = new Stuck('dead-end', `\`${command}\` printed no line to go on with, and ${failure}`);
    return deed;
  }

  async touch({ kind, text }: FileAsk, line: string): Promise<Deed> {
    const { stage } = this;
    const named = filled(text.replace(/(?::\d+){1,2}$/, ''), this.rules.placeholders ?? {}, String);
    const path = stage.inside(resolve(stage.cwd, named));
    const shown = relative(stage.root, path);
    if (kind === 'write') await this.write(path, shown, line);
    else if (filesOf(stage.root, shown, '').length === 0)
      throw new Stuck('dead-end', `The line asks to read ${shown}, which does not exist.`);
    this.recording.step({ tool: kind, paths: [path] }, stage.cwd, { text: '', status: 'ok' });
    return { text: `${kind} ${shown}`, showings: [] };
  }

  private async write(path: string, shown: string, line: string): Promise<void> {
    const rule = this.rules.files?.find(
      (each) => globMatcher([each.path])(shown) && new RegExp(each.line ?? '').test(line),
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
        const failure = failureOf(await this.stage.shell(rule.run, { FILE: path }));
        if (failure) throw new Error(`\`${rule.run}\` ${failure}`);
      } else writeFileSync(path, rule.copy ? readFileSync(join(this.stage.root, rule.copy)) : (rule.write ?? ''));
    } catch (error) {
      throw new Stuck(
        'dead-end',
        `The rule for ${rule.path}${rule.copy ? `, to copy ${rule.copy},` : ''} failed: ${causeOf(error)}. Correct it under rehearse.files.`,
      );
    }
  }
}

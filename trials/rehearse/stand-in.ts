import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { complaintsIn } from '../../analyzer/calls/complaints.ts';
import { invocationOf } from '../../analyzer/calls/invocation.ts';
import { asksOf } from '../../analyzer/judge/placed.ts';
import { refusalOf } from '../../analyzer/judge/refusal.ts';
import type { Ask, FileAsk } from '../../analyzer/lines/asks.ts';
import type { Showing } from '../../analyzer/showing.ts';
import type { Config } from '../../config/schema.ts';
import { filesOf } from '../../hooks/flow/files.ts';
import { globMatcher } from '../../hooks/flow/globs.ts';
import { parseCommandLine } from '../../lib/shell/parse.ts';
import { programName } from '../../lib/shell/wrappers.ts';
import { clip, oneLine } from '../../lib/text/printable.ts';
import { causeOf } from '../../lib/text/user-error.ts';
import type { RehearsalFailure } from '../../vendors/timeline.ts';
import { endingOf, endOf, hasFailed } from '../failure.ts';
import { filled, programsOf } from './commands.ts';
import type { Recording } from './recording.ts';
import type { Stage } from './stage.ts';
import { type Fault, Stuck } from './stuck.ts';

export interface RehearsedStep {
  did: string;
  /** The line that it printed. */
  line: string | null;
  /** In a scenario, what became of the commands that its lines name. */
  tried?: { command: string; result: 'accepted' | 'failed' | 'not tried'; why: string }[];
}

export interface Deed {
  /** Absent where it wrote or read a file. */
  output?: string;
  timedOut?: boolean;
  /** As it is shown, such as `write brief.md`. */
  text: string;
  showings: Showing[];
  /** Set when the command was refused as a command: the tool's words, and the fault. */
  refusal?: string | undefined;
  refused?: Stuck | undefined;
  /** Set when it failed, and printed no line to go on with. */
  stranded?: Stuck | undefined;
}

const MAX_MESSAGE = 600;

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
    const step = { did: this.recording.redact(text), line: showings.at(-1)?.text ?? null };
    this.steps.push(step);
    return step;
  }

  /** A message that holds a program's output, fit to be stored. */
  quote(message: string): string {
    return clip(oneLine(this.recording.redact(message)), MAX_MESSAGE);
  }

  fail({ fault, message }: Stuck, blamed?: Showing): void {
    const failure = { fault, message: this.quote(message), row: this.recording.lastRow };
    this.failures.push(blamed ? { ...failure, line: blamed.line } : failure);
  }

  async run(command: string): Promise<Deed> {
    const ended = await this.stage.shell(command);
    const { exit, timedOut } = ended;
    const output = endOf(ended.stdout);
    const status = hasFailed(ended) ? 'failed' : 'ok';
    this.recording.step({ tool: 'shell', command }, this.stage.cwd, { text: output, status, exit });
    const showings = this.recording.lastShowings();
    const { commands } = parseCommandLine(command, this.stage.cwd);
    const outcome = { status, exit, complaints: complaintsIn(output), alone: commands.length === 1 } as const;
    const refusal = commands.map((each) => refusalOf(invocationOf(each), outcome)).find(Boolean);
    const deed: Deed = { output, timedOut, refusal, text: command, showings };
    if (refusal) deed.refused = new Stuck('rejected', `\`${command}\` was refused as a command: ${refusal}`);
    if (status === 'failed' && showings.length === 0)
      deed.stranded = new Stuck('dead-end', `\`${command}\` printed no line to go on with, and ${endingOf(ended)}`);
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
        const ended = await this.stage.shell(rule.run, { FILE: path });
        if (hasFailed(ended)) throw new Error(`\`${rule.run}\` ${endingOf(ended)}`);
      } else writeFileSync(path, rule.copy ? readFileSync(join(this.stage.root, rule.copy)) : (rule.write ?? ''));
    } catch (error) {
      throw new Stuck(
        'dead-end',
        `The rule for ${rule.path}${rule.copy ? `, to copy ${rule.copy},` : ''} failed: ${causeOf(error)}. Correct it under rehearse.files.`,
      );
    }
  }
}

import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { complaintsIn } from '../../analyzer/calls/complaints.ts';
import { invocationOf } from '../../analyzer/calls/invocation.ts';
import { quoted } from '../../analyzer/findings/findings.ts';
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
import { endOf, hasFailed } from '../failure.ts';
import type { Ended } from '../scratch.ts';
import { assertPermitted, commandFor, filled, folderAfter, folderOf, programsOf } from './commands.ts';
import { failureOf } from './error-words.ts';
import { assertExists, isSurelyCommand, slipFor } from './programs.ts';
import { promptOf } from './prompt.ts';
import type { Recording } from './recording.ts';
import type { Stage } from './stage.ts';
import { type Fault, Stuck } from './stuck.ts';

/** What became of a command that a line names. */
export interface Try {
  /** The id of the line. */
  line: string;
  command: string;
  result: 'accepted' | 'failed' | 'not tried';
  why: string;
}

export interface RehearsedStep {
  did: string;
  /** The line that it printed. Of several, the last that is no conditional advice. */
  line: string | null;
  /** All that it printed. */
  lines: { id: string; text: string; hint: boolean }[];
  /** In a scenario, what became of the commands that its lines name. */
  tried?: Try[];
  /** The id of the line that it was done for, where lines were followed. */
  follows?: string;
}

export interface StepResult {
  /** Absent where it wrote or read a file. */
  output?: string;
  timedOut?: boolean;
  /** As it is shown, such as `write brief.md`. */
  text: string;
  lines: RehearsedStep['lines'];
  /** Those that are to be followed. */
  showings: Showing[];
  conditional: Showing[];
  /** How it failed, as the end of a sentence. */
  failure?: string | undefined;
  /** Set when the command could not be run as it is: the tool's words, and the fault. */
  refusal?: string | undefined;
  refused?: Stuck | undefined;
  /** Set when it failed, and printed no line to go on with. */
  stranded?: Stuck | undefined;
}

const MAX_MESSAGE = 800;

/** Does what it is asked, inside a copy of the project, and writes down what it did. */
export class StandIn {
  readonly steps: RehearsedStep[] = [];
  readonly failures: (RehearsalFailure & { fault: Fault })[] = [];

  constructor(
    readonly stage: Stage,
    readonly recording: Recording,
    readonly rules: NonNullable<Config['rehearse']>,
  ) {}

  /** A program's output, fit to be stored. */
  readonly clean = (text: string): string => this.recording.redact(this.stage.portable(text));

  /** What a line that `command` printed may have it run. */
  programsAfter(command: string): Set<string> {
    return new Set([...programsOf(command), ...[...this.stage.tools, ...(this.rules.programs ?? [])].map(programName)]);
  }

  asksOf({ text }: Showing, programs: ReadonlySet<string>): Ask[] {
    const { expect } = this.recording.settings;
    const has = (name: string) => programs.has(name) || slipFor(name, programs) !== undefined;
    return asksOf(text, { has }, expect).filter(
      (ask) => ask.kind !== 'run' || ask.item === undefined || isSurelyCommand(ask, text, programs),
    );
  }

  /** What to type for an ask, given the command that printed it. Undefined for one that no command does. */
  async commandFor(ask: Ask, printer: string, programs: ReadonlySet<string>): Promise<string | undefined> {
    if (ask.kind === 'run') await assertExists(ask, folderOf(ask, printer), programs, this.stage);
    const command = commandFor(ask, printer, this.rules.placeholders ?? {});
    if (command !== undefined) assertPermitted(command, programs, this.stage);
    return command;
  }

  /** Lists what it did among the steps. */
  note({ text, lines, showings }: StepResult): RehearsedStep {
    const last = showings.at(-1);
    const step = { did: this.clean(text), line: last ? this.clean(last.text) : null, lines };
    this.steps.push(step);
    return step;
  }

  tried({ line }: Showing, command: string, result: Try['result'], why: string): Try {
    return { line, command: this.quote(command), result, why: this.quote(why) };
  }

  fail({ fault, message }: Stuck, blamed?: Showing, row = this.recording.lastRow): void {
    const failure = { fault, message: this.quote(message), row };
    this.failures.push(blamed ? { ...failure, line: blamed.line } : failure);
  }

  private quote(message: string): string {
    return clip(oneLine(this.clean(message)), MAX_MESSAGE);
  }

  async run(command: string): Promise<StepResult> {
    return this.resultOf(command, await this.stage.shell(command));
  }

  /** Runs a command that a line names, which has to do without a terminal. */
  async runAsTold(command: string): Promise<StepResult> {
    const { stage } = this;
    const before = await stage.copy.save();
    const ended = await stage.shell(command);
    const result = this.resultOf(command, ended);
    if (result.refused) return result;
    const prompt = await promptOf({ command, before, ended, printedLine: result.lines.length > 0 }, stage);
    if (prompt === undefined) return result;
    const message = `${this.code(command)} only waits for a terminal${prompt && `: ${this.code(prompt)}`}`;
    return { ...result, refused: new Stuck('needs-terminal', message) };
  }

  private code(text: string): string {
    return quoted(this.clean(text), 200);
  }

  private resultOf(command: string, ended: Ended): StepResult {
    const { exit, timedOut } = ended;
    const output = endOf(ended.stdout);
    const status = hasFailed(ended) ? 'failed' : 'ok';
    this.recording.step({ tool: 'shell', command }, this.stage.cwd, { text: output, status, exit });
    const shown = this.recording.lastShowings();
    const { commands } = parseCommandLine(command, this.stage.cwd);
    const outcome = { status, exit, complaints: complaintsIn(output), alone: commands.length === 1 } as const;
    const refusal = commands.map((each) => refusalOf(invocationOf(each), outcome)).find(Boolean);
    const result: StepResult = {
      output,
      timedOut,
      refusal,
      text: command,
      lines: shown.map(({ showing, form }) => ({
        id: showing.line,
        text: this.clean(showing.text),
        hint: form !== 'marker',
      })),
      showings: shown.flatMap(({ showing, conditional }) => (conditional ? [] : showing)),
      conditional: shown.flatMap(({ showing, conditional }) => (conditional ? showing : [])),
      failure: hasFailed(ended) ? failureOf(ended, this.clean) : undefined,
    };
    if (refusal)
      result.refused = new Stuck('rejected', `${this.code(command)} was refused as a command: ${this.code(refusal)}`);
    if (result.failure && result.showings.length === 0)
      result.stranded = new Stuck(
        'dead-end',
        `${this.code(command)} printed no line to go on with, and ${result.failure}`,
      );
    return result;
  }

  async touch({ kind, text }: FileAsk, line: string, printer: string): Promise<StepResult> {
    const { stage } = this;
    const named = filled(text.replace(/(?::\d+){1,2}$/, ''), this.rules.placeholders ?? {}, String);
    const path = stage.inside(resolve(stage.cwd, folderAfter(printer), named));
    const shown = relative(stage.root, path);
    if (kind === 'write') await this.write(path, shown, line);
    else if (filesOf(stage.root, shown, '').length === 0)
      throw new Stuck('dead-end', `The line asks to read ${shown}, which does not exist.`);
    this.recording.step({ tool: kind, paths: [path] }, stage.cwd, { text: '', status: 'ok' });
    return { text: `${kind} ${shown}`, lines: [], showings: [], conditional: [] };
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
        if (hasFailed(ended)) throw new Error(`\`${rule.run}\` ${failureOf(ended, this.clean)}`);
      } else writeFileSync(path, rule.copy ? readFileSync(join(this.stage.root, rule.copy)) : (rule.write ?? ''));
    } catch (error) {
      throw new Stuck(
        'dead-end',
        `The rule for ${rule.path}${rule.copy ? `, to copy ${rule.copy},` : ''} failed: ${causeOf(error)}. Correct it under rehearse.files.`,
      );
    }
  }
}

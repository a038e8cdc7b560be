import { MAX_COMMAND_LENGTH } from '../../lib/shell/parse.ts';
import { resolvePath } from '../../lib/shell/paths.ts';
import { detached } from '../../lib/text/detached.ts';
import { mask } from '../../lib/text/mask.ts';
import type { Call, Result, TimelineEvent } from '../../vendors/timeline.ts';
import { onlyShows } from '../calls/at-a-glance.ts';
import { complaintsIn } from '../calls/complaints.ts';
import { findLines } from '../lines/find.ts';
import { DetailRecorder } from './details.ts';
import type { Step, TimelineDigest } from './digest.ts';
import { DOCUMENT } from './lessons.ts';
import { Outputs, type Surroundings } from './outputs.ts';

interface Waiting {
  /** Indexes of steps. */
  steps: number[];
  answered: number;
}

const RECENT_CALLS = 2000;

/** Takes one agent's events as they stream by, and keeps only what the verdicts need. */
export class Recorder {
  private readonly steps: Step[] = [];
  private readonly outputs: Outputs;
  private readonly details: DetailRecorder | undefined;
  /** By call id: the calls that await a result, or else the last one that got it. */
  private calls = new Map<string, Waiting>();
  /** A result comes soon after its call, so only recent calls and those that go on in the background are kept. */
  private earlierCalls = new Map<string, Waiting>();
  private readonly running = new Map<string, Waiting>();
  /** Each step's reply as told without ids: a call after a result starts a new one. */
  private readonly repliesByOrder: number[] = [];
  private lastReplyId: string | undefined;
  private replyIds = 0;
  private redacted = false;
  private answered = true;
  private acts = 0;
  private last = { given: '.', cwd: '.', model: undefined as string | undefined };

  constructor(private readonly around: Surroundings) {
    this.outputs = new Outputs(around);
    this.details = around.depth === 'details' ? new DetailRecorder() : undefined;
  }

  get holdsLine(): boolean {
    return this.outputs.showings.size > 0;
  }

  add(event: TimelineEvent): void {
    if (event.type === 'result') {
      this.result(event);
      return;
    }
    const next = this.steps.length;
    if (event.type === 'call') this.call(event);
    else if (event.type === 'hook') this.outputs.hook(event, { at: this.steps.length, acts: this.acts });
    else if (event.type === 'prompt') {
      this.push(event, 'prompt', 'prompt', '', true, true);
      this.answered = true;
    } else if (event.type === 'notice' && event.kind === 'reply') this.acts++;
    this.details?.add(event, this.steps.length > next ? next : undefined);
  }

  finish(): TimelineDigest {
    const { steps, repliesByOrder } = this;
    // One id on every reply is a redaction. Believing it would make each call parallel to all others.
    if (this.replyIds === 1 && (this.redacted || (repliesByOrder.at(-1) ?? 0) > 3)) {
      for (const [index, step] of steps.entries()) step.reply = repliesByOrder[index] ?? 0;
    }
    const { origins, showings } = this.outputs;
    return { steps: steps.map(masked), origins, showings: [...showings], details: this.details?.finish() };
  }

  private push(
    event: TimelineEvent,
    tool: Step['tool'],
    name: string,
    text: string,
    newById: boolean,
    newByOrder: boolean,
  ): number {
    const reply = (this.steps.at(-1)?.reply ?? 0) + Number(newById);
    const { cwd, model } = this.last;
    const { row, time } = event;
    const step = {
      tool,
      row,
      time,
      name,
      text,
      skill: event.type === 'call' ? event.skill : undefined,
      cwd,
      model,
      reply,
      acts: this.acts,
      status: undefined,
      exit: undefined,
      complaints: undefined,
    };
    this.repliesByOrder.push((this.repliesByOrder.at(-1) ?? 0) + Number(newByOrder));
    return this.steps.push(step) - 1;
  }

  private call(call: Call): void {
    const given = call.cwd ?? '.';
    // Kept when unchanged, so that the steps share these strings.
    if (given !== this.last.given || call.model !== this.last.model)
      this.last = { given, cwd: resolvePath('.', given), model: call.model };
    const idChanged = call.reply !== this.lastReplyId;
    if (idChanged) this.replyIds++;
    this.redacted ||= call.reply === call.id || (idChanged && /redacted/i.test(call.reply ?? ''));
    const isNew = call.reply === undefined ? this.answered : idChanged || this.steps.at(-1)?.tool === 'prompt';
    const text = textOf(call);
    if (text.length > MAX_COMMAND_LENGTH) {
      this.around.problem(
        call.row,
        `A command of more than ${MAX_COMMAND_LENGTH} characters is counted, but not read.`,
      );
    }
    const step = this.push(call, call.tool, call.name, text, isNew, this.answered);
    this.lastReplyId = call.reply;
    this.answered = false;
    this.acts++;

    if (isNew && this.calls.size >= RECENT_CALLS) [this.earlierCalls, this.calls] = [this.calls, new Map()];
    const waiting = this.calls.get(call.id);
    if (waiting && !isNew && waiting.answered < waiting.steps.length) waiting.steps.push(step);
    else this.calls.set(call.id, { steps: [step], answered: 0 });
  }

  /** Whether anything depends on the output of this call, where it succeeded. */
  needsOutput(call: string): boolean {
    const waiting = this.calls.get(call);
    const step = this.steps[waiting?.steps[waiting.answered] ?? -1];
    if (step?.tool !== 'read') return step?.tool !== 'write';
    return this.outputs.awaitsOutput || (this.details !== undefined && DOCUMENT.test(step.text));
  }

  private result(result: Result): void {
    this.answered = true;
    const waiting = this.calls.get(result.call) ?? this.earlierCalls.get(result.call) ?? this.running.get(result.call);
    const index = waiting?.steps[waiting.answered++] ?? waiting?.steps.at(-1) ?? -1;
    const step = this.steps[index];
    if (!step) {
      if (findLines(result.text).length > 0) {
        this.around.problem(
          result.row,
          'This result holds a marker, but its call is not in the file, so it is not counted.',
        );
      }
      return;
    }
    if (result.task && waiting) this.running.set(result.call, waiting);
    step.status = result.status ?? step.status;
    step.exit = result.exit ?? step.exit;
    // Only a command that comes after a line that the model got can be its ask.
    const mayBeAsk = this.outputs.hasDelivered;
    // A host may record the whole output apart from what the model got.
    const isShown = step.tool === 'shell' && step.status === 'ok' && onlyShows(step.text);
    const isHeard = step.tool === 'shell' && !isShown && (mayBeAsk || this.details);
    const complaints = isHeard ? complaintsIn(result.text || (result.full ?? '')) : [];
    if (mayBeAsk && complaints.length > 0) step.complaints = complaints.map((row) => detached(mask(row)));
    if (!isShown || this.outputs.awaitsOutput)
      this.outputs.result(step, index, result, { at: this.steps.length, acts: this.acts });
    this.details?.result(result, index, complaints);
  }
}

function textOf(call: Call): string {
  if (call.tool === 'shell') return call.command;
  if (call.tool === 'read' || call.tool === 'write') return call.paths.join('\n');
  return call.tool === 'poll' ? call.task : '';
}

function masked(step: Step): Step {
  const text = mask(step.text);
  return text === step.text ? step : { ...step, text };
}

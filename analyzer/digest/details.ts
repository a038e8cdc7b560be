import { detached } from '../../lib/text/detached.ts';
import { hash } from '../../lib/text/hash.ts';
import { mask } from '../../lib/text/mask.ts';
import type { Call, HookRun, Result, TimelineEvent } from '../../vendors/timeline.ts';
import { failureIn } from './failure.ts';
import { Documents, type Lesson } from './lessons.ts';

/** What an output said about a call that may have gone wrong. */
export interface Trouble {
  step: number;
  complaints: string[];
  /** The message with which a failed call stopped. */
  failure?: string;
  lessons: Lesson[];
}

export interface RunDetail extends Omit<HookRun, 'type' | 'key' | 'agent'> {
  key: number;
  /** The index of the step that it denied. */
  step?: number;
}

/** What the audit needs of one timeline, beyond its steps. It is plain data with its credentials masked. */
export interface Details {
  /** For each step, a number that its copies in other files share. It is 0 where the format never copies. */
  keys: number[];
  /** The indexes of the steps whose output the host shortened. Absent where the format does not tell. */
  cut?: number[];
  /** By step, how many rows came out of a call with a pipe. */
  rows: Record<number, number>;
  troubles: Trouble[];
  runs: RunDetail[];
}

const stored = (text: string) => detached(mask(text));

/** Takes one agent's events as they stream by. */
export class DetailRecorder {
  private readonly details: Details = { keys: [], rows: {}, troubles: [], runs: [] };
  private readonly awaited = new Map<number, Call>();
  private readonly documents = new Documents();
  private readonly hookNames = new Map<string | undefined, string | undefined>();
  /** The denied calls that no run has claimed. A host may report the run only some calls later. */
  private readonly denied: { step: number; row: number }[] = [];

  /** Any event but a result. `step` is the index of the step that a call or a prompt became. */
  add(event: TimelineEvent, step: number | undefined): void {
    if (event.type === 'hook-run') this.run(event);
    if (event.type === 'notice' && event.loaded) this.documents.load(event.loaded, event.row);
    if (step === undefined) return;
    if (event.type === 'call') this.call(event, step);
    else this.details.keys[step] = 0;
  }

  finish(): Details {
    return this.details;
  }

  private call(call: Call, step: number): void {
    const what = call.tool === 'shell' ? call.command.slice(0, 60) : call.name;
    const isCounted = call.tool === 'shell' || call.tool === 'mcp';
    this.details.keys[step] = isCounted && call.key ? hash(`${call.key} ${what}`) : 0;
    if (isCounted || call.tool === 'read') this.awaited.set(step, call);
  }

  /** `step` is the index of the step that it answers. */
  result(result: Result, step: number, complaints: string[]): void {
    const { details } = this;
    if (result.status === 'denied') this.denied.push({ step, row: result.row });
    if (result.cut !== undefined) details.cut ??= [];
    if (result.cut) details.cut?.push(step);
    const call = this.awaited.get(step);
    if (!result.task) this.awaited.delete(step);
    if (!call) return;

    const text = result.text || (result.full ?? '');
    if (call.tool === 'shell' && call.command.includes('|')) details.rows[step] = text.split('\n').length;
    const failure = result.status === 'failed' && call.tool !== 'read' ? failureIn(text) : undefined;
    if (complaints.length > 0 || failure) {
      const lessons = complaints.length > 0 ? this.documents.lessonsFor(call, complaints) : [];
      details.troubles.push({
        step,
        complaints: complaints.map(stored),
        failure: failure && stored(failure),
        lessons: lessons.map((lesson) => ({ ...lesson, path: stored(lesson.path), text: stored(lesson.text) })),
      });
    }
    this.documents.read(call, result);
  }

  private run({
    key,
    row,
    time,
    event,
    by: command,
    outcome,
    characters,
    delivered,
    cut,
    milliseconds,
    error,
  }: HookRun): void {
    if (!this.hookNames.has(command)) this.hookNames.set(command, command && stored(command));
    const by = this.hookNames.get(command);
    this.details.runs.push({
      row,
      time,
      event,
      by,
      outcome,
      characters,
      delivered,
      cut,
      milliseconds,
      key: key ? hash(`${key} ${event} ${by?.length}`) : 0,
      error: error && stored(error),
      step: outcome === 'denied' ? this.claimDenial(row) : undefined,
    });
  }

  private claimDenial(row: number): number | undefined {
    this.denied.sort((a, b) => Math.abs(a.row - row) - Math.abs(b.row - row));
    return this.denied.shift()?.step;
  }
}

import type { EventBase, HookRun } from '../timeline.ts';
import type { HookCopy } from './hook-outputs.ts';
import { isNoReason } from './hook-rows.ts';
import { isWholeOf, previewIn } from './preview.ts';

/** What one row says of a run. `call` is the id that all hooks of one occasion share. */
export interface RunRow {
  event: string;
  call?: string | undefined;
  by?: string | undefined;
  milliseconds?: number | undefined;
}

interface Run {
  event: HookRun;
  call: string | undefined;
  /** What it said for the model. Undefined while no row has told how it ended. */
  said: string[] | undefined;
}

const isForModel = ({ kind }: HookCopy) => kind === 'context' || kind === 'block';

/**
 * Counts each run of one agent's hooks once. A run can leave a row as it starts, a row as it ends, a place in the
 * summary of a Stop, and its text in the conversation, and which of them are written depends on the version.
 */
export class HookRuns {
  private runs: Run[] = [];
  private heard: HookCopy[] = [];
  /** The events whose runs are known without the answer of a hook in the background. */
  private readonly listed = new Set<string>();

  get size(): number {
    return this.runs.length + this.heard.length;
  }

  started(base: EventBase, row: RunRow): void {
    this.listed.add(row.event);
    this.add(base, row);
  }

  /** A Stop's summary lists each hook, whether or not it has rows of its own. */
  summarised(base: EventBase, row: RunRow): void {
    this.listed.add(row.event);
    const run = this.of(row).find(({ event }) => event.by === row.by) ?? this.add(base, row);
    run.event.milliseconds ??= row.milliseconds;
  }

  /** An error that a summary gives without the hook's name. */
  failed(row: RunRow, error: string): void {
    const runs = this.of(row);
    if (runs.length === 1 && runs[0]?.event.outcome === 'ok') Object.assign(runs[0].event, { outcome: 'error', error });
  }

  ended(base: EventBase, row: RunRow, error: string | undefined, texts: HookCopy[]): void {
    const started = this.of(row).find(({ event, said }) => !said && event.by === row.by);
    const run = started ?? this.add(base, row);
    run.event.milliseconds ??= row.milliseconds;
    this.end(run, error, texts);
  }

  /** A hook in the background answers later, under no name. */
  answered(base: EventBase, event: string, error: string | undefined, texts: HookCopy[]): void {
    const open = this.of({ event }).filter((run) => !run.said && run.event.milliseconds === undefined);
    const run = this.listed.has(event) ? open.length === 1 && open[0] : this.add(base, { event });
    if (run) this.end(run, error, texts);
  }

  /** A text that the model got, which does not say whose it is. */
  hear(copy: HookCopy): void {
    if (isForModel(copy)) this.heard.push(copy);
  }

  take(): HookRun[] {
    for (const copy of this.heard) this.place(copy);
    const events = this.runs.map(({ event }) => event);
    [this.runs, this.heard] = [[], []];
    return events;
  }

  private of({ event, call }: RunRow): Run[] {
    return this.runs.filter((run) => run.event.event === event && (!call || !run.call || run.call === call));
  }

  private add({ row, time, agent, key: rowKey }: EventBase, { event, call, by, milliseconds }: RunRow): Run {
    const key = rowKey && `${rowKey} run ${this.runs.filter((run) => run.event.row === row).length}`;
    const run: Run = {
      event: {
        type: 'hook-run',
        row,
        time,
        agent,
        key,
        event,
        by,
        outcome: 'ok',
        characters: 0,
        delivered: 0,
        cut: false,
        milliseconds,
      },
      call,
      said: undefined,
    };
    this.runs.push(run);
    return run;
  }

  private end(run: Run, error: string | undefined, texts: HookCopy[]): void {
    const { event } = run;
    run.said ??= [];
    if (error !== undefined) Object.assign(event, { outcome: 'error', error });
    for (const copy of texts.filter(isForModel)) {
      if (copy.kind === 'block' && error === undefined) event.outcome = 'denied';
      const text = isNoReason(copy.text) ? '' : copy.text;
      const preview = previewIn(text);
      run.said.push(copy.full ?? text);
      event.characters += preview?.length ?? (copy.full ?? text).length;
      if (copy.delivered) event.delivered += (preview?.start ?? text).length;
      if (preview || copy.full) event.cut = true;
    }
  }

  private place(copy: HookCopy): void {
    // Context has an id of its own, so only a block is told by its call.
    const runs = this.of({ event: copy.event, call: copy.kind === 'block' ? copy.call : undefined });
    const text = isNoReason(copy.text) ? '' : copy.text;
    const preview = previewIn(text);
    const isIt = (said: string) => (preview ? isWholeOf(said, preview) : said === text);
    const known = runs.find(({ said }) => said?.some(isIt));
    if (known) {
      if (preview) Object.assign(known.event, { cut: true, delivered: preview.start.length });
      return;
    }
    const open = runs.filter(({ event, said }) => !said && (!copy.by || event.by === copy.by));
    // Of several hooks that may have said it, none is guessed.
    this.end((open.length === 1 && open[0]) || this.add(copy, copy), undefined, [copy]);
  }
}

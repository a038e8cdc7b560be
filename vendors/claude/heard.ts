import type { Context } from '../format.ts';
import type { EventBase } from '../timeline.ts';
import { type HookCopy, hookOutputs } from './hook-outputs.ts';
import { type HookText, withoutCommand } from './hook-rows.ts';
import { HookRuns, type RunRow } from './hook-runs.ts';

/** Rows are matched with each other, so only so many of them wait. */
const MAX_WAITING = 500;

/** Stop feedback is worded alike for a subagent. */
export const eventFor = (agent: string | undefined, event: string): string =>
  agent && event === 'Stop' ? 'SubagentStop' : event;

/** What the hooks of each agent said and did. It waits for the agent's next reply, by when all copies have been seen. */
export class HooksHeard {
  private readonly copies = new Map<string | undefined, HookCopy[]>();
  private readonly runs = new Map<string | undefined, HookRuns>();

  constructor(private readonly context: Context) {}

  /** Undefined where nobody needs the runs. */
  runsOf(agent: string | undefined): HookRuns | undefined {
    if (this.context.withoutRuns) return undefined;
    const runs = this.runs.get(agent) ?? new HookRuns();
    this.runs.set(agent, runs);
    if (runs.size > MAX_WAITING) this.flushRuns(agent);
    return runs;
  }

  /** Keeps the texts of one row. */
  said(base: EventBase, { event, by, call }: RunRow, texts: (HookText & Pick<HookCopy, 'full'>)[]): HookCopy[] {
    const { row, time, agent } = base;
    return texts.map(({ text: stored, delivered, rank, kind, full }, index) => {
      const { text, by: named } = withoutCommand(stored);
      const key = base.key && (rank === 0 ? `${base.key}h` : `${base.key}#${index}`);
      const copy = { row, time, agent, key, event, by: by ?? named, call, text, delivered, rank, kind, full };
      if (text && !this.copies.get(agent)?.push(copy)) this.copies.set(agent, [copy]);
      return copy;
    });
  }

  /** Keeps texts whose row tells nothing else of the run. */
  overheard(base: EventBase, row: RunRow, texts: HookText[]): void {
    for (const copy of this.said(base, row, texts)) this.runsOf(base.agent)?.hear(copy);
  }

  /** Emits the waiting texts, but for those that were written ahead of the call `upcoming`. */
  flushTexts(agent: string | undefined, upcoming?: string): void {
    const copies = this.copies.get(agent);
    if (!copies) return;
    const isEarly = (copy: HookCopy) => upcoming !== undefined && copy.call === upcoming;
    const early = copies.filter(isEarly);
    if (early.length > 0) this.copies.set(agent, early);
    else this.copies.delete(agent);
    for (const event of hookOutputs(copies.filter((copy) => !isEarly(copy)))) this.context.emit(event);
  }

  flushRuns(agent: string | undefined): void {
    const runs = this.runs.get(agent);
    if (runs?.size) for (const run of runs.take()) this.context.emit(run);
  }

  end(): void {
    for (const agent of [...this.copies.keys()]) this.flushTexts(agent);
    for (const agent of this.runs.keys()) this.flushRuns(agent);
  }
}

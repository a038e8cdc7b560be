import { basename } from 'node:path';
import { Digester } from '../../analyzer/digest/digester.ts';
import type { JudgedShowing } from '../../analyzer/judge/judged.ts';
import { judgeFile } from '../../analyzer/results/file.ts';
import type { Settings } from '../../analyzer/settings.ts';
import type { Row } from '../../hooks/state/trace.ts';
import {
  type Action,
  type RehearsalFailure,
  type Result,
  TIMELINE_VERSION,
  type TimelineEvent,
  type TimelineHeader,
} from '../../vendors/timeline.ts';

const HEADER: TimelineHeader = { type: 'timeline', version: TIMELINE_VERSION, host: 'rehearsal', rehearsal: true };

/** The transcript of a rehearsal, which the stand-in reads back as the analyzer will. */
export class Recording {
  private readonly events: TimelineEvent[] = [];
  /** Names the timeline that events go to. */
  private agent: string | undefined;
  private branches = 0;

  constructor(
    readonly settings: Settings,
    /** Takes credentials out of a text. */
    readonly redact: (text: string) => string,
  ) {}

  get lastRow(): number {
    return this.events.length + 1;
  }

  prompt(text: string): void {
    this.add({ type: 'prompt', text });
  }

  step(action: Action, cwd: string, result: Pick<Result, 'text' | 'status' | 'exit'>): void {
    const id = `step-${this.lastRow}`;
    this.add({ type: 'call', id, reply: id, name: action.tool, ...action, cwd });
    this.add({ type: 'result', call: id, ...result });
  }

  /** Records `work` as a timeline of its own, which opens on the last step and leaves the main one as it is. */
  async branch<T>(work: () => Promise<T>): Promise<T> {
    const lastStep = this.events.filter(({ agent }) => !agent).slice(-2);
    this.agent = `try-${++this.branches}`;
    for (const event of lastStep) this.add(event);
    try {
      return await work();
    } finally {
      this.agent = undefined;
    }
  }

  /** Forgets the latest branch, which has to be the last thing recorded. */
  dropBranch(): void {
    while (this.events.at(-1)?.agent === `try-${this.branches}`) this.events.pop();
  }

  /** What the last step showed. Boilerplate is another tool's, and changes with its version. */
  lastShowings(): JudgedShowing[] {
    const digester = new Digester({ ...this.settings, depth: 'lines' });
    for (const entry of [HEADER, ...this.events.filter(({ agent }) => agent === this.agent)]) digester.add(entry);
    const { timelines } = judgeFile({ sessions: digester.finish(), problems: [], skipped: false }, '', this.settings);
    return timelines
      .flatMap(({ showings }) => showings)
      .filter(({ showing, boilerplate }) => showing.row === this.lastRow && !boilerplate);
  }

  /** The copy's path is new on each run, and would keep two rehearsals from being compared. */
  text(copy: string, failures: RehearsalFailure[]): string {
    const header = failures.length > 0 ? { ...HEADER, failures } : HEADER;
    const clean = (_: string, value: unknown) => {
      return typeof value === 'string' ? this.redact(value.replaceAll(copy, `/${basename(copy)}`)) : value;
    };
    const entries = [header, ...this.events.map(({ row: _, ...event }) => event)];
    return entries.map((entry) => `${JSON.stringify(entry, clean)}\n`).join('');
  }

  private add(event: Row): void {
    this.events.push({ ...event, agent: this.agent, time: new Date().toISOString(), row: this.lastRow + 1 });
  }
}

import { detached } from '../../lib/text/detached.ts';
import { hash } from '../../lib/text/hash.ts';
import { mask, maskedStart } from '../../lib/text/mask.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { asTyped } from '../../vendors/prompt.ts';
import type { TimelineEntry, TimelineEvent, TimelineHeader, Tokens, Usage } from '../../vendors/timeline.ts';
import { compileMarker } from '../lines/find.ts';
import type { RowProblem } from '../read/flaws.ts';
import { LIMITS } from '../read/limits.ts';
import type { Scope, SessionDigest } from './digest.ts';
import type { Surroundings } from './outputs.ts';
import { Recorder } from './recorder.ts';

const TITLE_LENGTH = 120;

/** Takes the entries of a timeline as they stream by, and keeps what the judge needs of each session. */
export class Digester {
  readonly problems: RowProblem[] = [];
  private readonly sessions = new Map<string | undefined, SessionRecorder>();
  private current: SessionRecorder | undefined;
  private readonly around: Surroundings;

  /** `sideFile` gives the whole output that a host saved at a path. */
  constructor(
    private readonly scope: Scope,
    sideFile: Surroundings['sideFile'] = () => undefined,
  ) {
    const find = { markers: scope.markers.map(compileMarker), hints: scope.hints };
    this.around = { find, depth: scope.depth, sideFile, problem: (row, message) => this.problem(row, message) };
  }

  add(entry: TimelineEntry): void {
    if (entry.type !== 'timeline') {
      this.current?.add(entry);
      return;
    }
    // A redacted id would make one session of many files.
    const id = entry.session && !/redacted/i.test(entry.session) ? entry.session : undefined;
    this.current = this.sessions.get(id) ?? new SessionRecorder({ ...entry, session: id }, this.around);
    this.sessions.set(id, this.current);
  }

  readonly needsOutput = (call: string, agent: string | undefined): boolean =>
    this.current?.needsOutput(call, agent) ?? true;

  finish(): SessionDigest[] {
    const sessions = [...this.sessions.values()].map((session) => session.finish());
    return sessions.filter(
      ({ timelines, failures }) => this.scope.depth !== 'lines' || timelines.length > 0 || failures,
    );
  }

  private problem(row: number, message: string): void {
    const known = this.problems.some((problem) => problem.row === row && problem.message === message);
    if (!known && this.problems.length < LIMITS.problemsPerFile) this.problems.push({ row, message });
  }
}

class SessionRecorder {
  private readonly agents = new Map<string | undefined, Recorder>();
  /** The agents in the order in which they first appear, the runs of hooks aside. */
  private readonly order = new Set<string | undefined>();
  private readonly usage = new Map<string, Tokens>();
  private readonly replies = new Map<number, number[]>();
  private readonly hostsSums = new Map<string, Tokens>();
  private readonly facts: Pick<SessionDigest, 'time' | 'title' | 'cwd' | 'calls' | 'model'> = { calls: 0 };

  constructor(
    private readonly header: TimelineHeader,
    private readonly around: Surroundings,
  ) {}

  add(event: TimelineEvent): void {
    if (event.type === 'usage') {
      this.count(event);
      return;
    }
    const { facts } = this;
    // Only the audit is sure to get the runs of hooks, so nothing else may depend on them.
    if (event.type !== 'hook-run') {
      facts.time ??= event.time;
      this.order.add(event.agent);
    }
    if (event.type === 'call') {
      facts.calls++;
      facts.cwd ??= event.cwd;
      facts.model ??= event.model;
    } else if (event.type === 'prompt' && !facts.title)
      facts.title = detached(oneLine(maskedStart(asTyped(event.text), TITLE_LENGTH)));
    this.recorderOf(event.agent).add(event);
  }

  needsOutput(call: string, agent: string | undefined): boolean {
    return this.agents.get(agent)?.needsOutput(call) ?? true;
  }

  private recorderOf(agent: string | undefined): Recorder {
    let recorder = this.agents.get(agent);
    if (!recorder) {
      recorder = new Recorder(this.around);
      this.agents.set(agent, recorder);
    }
    return recorder;
  }

  finish(): SessionDigest {
    const { host, session, rehearsal, failures } = this.header;
    const { time, title, calls, model } = this.facts;
    const cwd = this.header.cwd ?? this.facts.cwd;
    const spent = [...(this.hostsSums.size > 0 ? this.hostsSums : this.usage).values()];
    const sum = (kind: keyof Tokens) => spent.reduce((total, tokens) => total + tokens[kind], 0);
    const tokens = spent.length > 0 ? { input: sum('input'), output: sum('output') } : undefined;
    const timelines = [...new Set([...this.order, ...this.agents.keys()])]
      .filter((agent) => this.recorderOf(agent).holdsLine || this.around.depth === 'details')
      .map((agent) => ({ agent, ...this.recorderOf(agent).finish() }));
    return {
      host,
      id: session && mask(session),
      cwd: cwd && mask(cwd),
      rehearsal,
      time,
      title,
      tokens,
      replies: Float64Array.from(this.hostsSums.size > 0 ? [] : [...this.replies].flat(2)),
      calls,
      model,
      failures: failures?.length ? failures.map((each) => ({ ...each, message: mask(each.message) })) : undefined,
      timelines,
    };
  }

  private count({ input, output, of, agent, whole, key }: Usage): void {
    if (key !== undefined) this.replies.set(hash(`${key} ${of}`), [input, output]);
    const counts = whole ? this.hostsSums : this.usage;
    counts.set(of === undefined ? String(counts.size) : `${agent} ${of}`, { input, output });
  }
}

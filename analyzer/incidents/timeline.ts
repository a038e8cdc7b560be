import { groupBy } from '../../lib/text/lists.ts';
import { hookName } from '../calls/hook-name.ts';
import type { Invocation } from '../calls/invocation.ts';
import { isCommonTool, speaks } from '../calls/nature.ts';
import { causeIn, isProgramName, isRelayed, refusedWord } from '../calls/refused-words.ts';
import type { Details } from '../digest/details.ts';
import type { Step } from '../digest/digest.ts';
import { ran } from '../digest/step.ts';
import type { FindingRow } from '../finding.ts';
import type { PlacedShowing } from '../judge/placed.ts';
import { safeAround, safeRow } from '../safe.ts';
import { inPeriod, isFiltered, isWanted, type Settings } from '../settings.ts';
import { aftermathOf, type Course, nextActions, type Setback } from './aftermath.ts';
import { enterRun, workingTime } from './hook-runs.ts';
import type { Incident } from './incident.ts';
import { type IncidentLog, rowOf } from './log.ts';
import { filterThatCut } from './pipes.ts';
import { pollsIn } from './polls.ts';
import { Calls, type Use } from './uses.ts';

/** A call, at its place in the timeline and in the ledger. */
interface At {
  index: number;
  step: Step;
  event: number;
}

/** Enters one timeline's calls and hook runs in the log. */
export class TimelineAudit {
  private readonly calls: Calls;
  private readonly course: Course;
  private readonly cut: Set<number>;
  private readonly polls: Map<number, Invocation>;
  /** A call for help after two refusals was wasted once. */
  private readonly blamed = new Set<number>();

  constructor(
    private readonly steps: Step[],
    private readonly details: Details,
    placed: PlacedShowing[],
    private readonly settings: Settings,
    private readonly log: IncidentLog,
  ) {
    this.calls = new Calls(steps, details, placed);
    this.cut = new Set(details.cut);
    this.polls = pollsIn(steps);
    const isRefused = (step: number) => this.calls.refusalsOf(step).some(Boolean);
    this.course = { steps, window: settings.window, isRefused };
  }

  run(): void {
    for (const [index, step] of this.steps.entries()) {
      if (ran(step) && inPeriod(this.settings, step.time)) this.call(index, step);
    }
    const working = this.details.runs.length > 0 ? workingTime(this.steps, this.details.runs) : 0;
    for (const run of this.details.runs) {
      if (inPeriod(this.settings, run.time) && isWanted(this.settings, [run.event, ...hookName(run.by ?? '').names]))
        enterRun(run, this.course, this.log, working);
    }
  }

  private call(index: number, step: Step): void {
    const { ledger } = this.log;
    const uses = this.calls
      .usesOf(index, step)
      .filter(({ part, program }) => isWanted(this.settings, [program === part.program ? part.source : program]));
    if (uses.length === 0 && isFiltered(this.settings)) return;
    const at = { index, step, event: ledger.event(this.details.keys[index] ?? 0) };
    const settled = step.status !== undefined;
    const failed = step.status === 'failed';
    ledger.enter(['all'], { settled, failed, unguided: failed && !uses.some(({ guided }) => guided) });

    for (const [program, own] of groupBy(uses, (use) => use.program)) {
      if (!isProgramName(program)) continue;
      const any = (test: (use: Use) => boolean) => own.some(test);
      const [hasFailed, guided] = [any((use) => use.failed), any((use) => use.guided)];
      ledger.enter(['program', safeRow(program)], {
        speaks: isCommonTool(program) || any(({ part, missing }) => !missing && speaks(part)),
        settled,
        failed: hasFailed,
        guided,
        unguided: hasFailed && !guided,
        help: any(({ part }) => part.help),
        piped: any(({ filters }) => filters.length > 0),
        measured: this.details.cut !== undefined,
        cut: this.cut.has(index) && any(({ sole }) => sole),
      });
      this.setbacks(at, own);
      this.poll(at, own);
      const speaking = own.filter(({ part }) => speaks(part) && !part.help);
      if (!isCommonTool(program)) this.losses(at, speaking);
    }
  }

  private poll(at: At, uses: Use[]): void {
    const polled = this.polls.get(at.index)?.command.text;
    const use = uses.find(({ part }) => part.command.text === polled);
    if (!use) return;
    const row = rowOf(this.log, at.step, 'The same again, with no work between.', []);
    this.log.incidents.push({
      ...this.incidentOf(at, use, 'polling', '', row),
      wasted: 1,
      given: isCommonTool(use.program),
    });
  }

  private setbacks(at: At, uses: Use[]): void {
    const refused = uses.filter(({ refusal }) => refusal);
    for (const use of refused) {
      const { part, refusal = '' } = use;
      if (use.missing) this.setback(at, use, 'not-found', refusal, use.program);
      else this.setback(at, use, 'refused', refusal, refusedWord(refusal, part));
    }
    const failure = this.calls.troubles.get(at.index)?.failure;
    const failed = uses.filter((use) => use.failed && speaks(use.part));
    const last = failed.at(-1);
    // With several verbs in the call, or a filter whose status it is, the one that failed cannot be told.
    const isClear = failed.every(({ part, filters }) => part.source === last?.part.source && filters.length === 0);
    if (failure && last && isClear && refused.length === 0 && !last.guided)
      this.setback(at, last, 'unguided-failure', failure);
  }

  private setback(at: At, use: Use, kind: Setback['kind'], said: string, word?: string): void {
    const { next, recovery, unsettled, remedy, helpSteps } = aftermathOf(this.course, {
      kind,
      step: at.index,
      part: use.part,
      word,
    });
    const wasted = [at.index, ...helpSteps].filter((step) => !this.blamed.has(step));
    for (const step of wasted) this.blamed.add(step);
    const lesson = this.calls.troubles.get(at.index)?.lessons.find(({ part }) => part === use.index);
    const row = rowOf(this.log, at.step, safeRow(said, 300), next);
    const command = safeAround(use.part.command.text, word, 300);
    if (command !== row.call) row.command = command;
    if (lesson && use.refusal) row.taught = { path: safeRow(lesson.path, 500), text: lesson.text, row: lesson.row };
    const none = at.step.status === undefined ? undefined : null;
    this.log.incidents.push({
      ...this.incidentOf(at, use, kind, safeRow(word ?? causeIn(said, use.refusal ? use.part : undefined)), row),
      wasted: wasted.length,
      guided: use.guided,
      word: word && safeRow(word),
      recovery: recovery ? safeRow(recovery) : none,
      unsettled,
      relayed: kind !== 'not-found' ? isRelayed(said, use.part) : false,
      probe: use.part.args.some(({ text }) => text === '--version' || text === '--help'),
      remedy: remedy && safeRow(remedy),
      given: isCommonTool(use.part.program) || !speaks(use.part),
    });
  }

  /** Whether a line was lost shows only against the program's other calls, so each likely loss is kept until then. */
  private losses(at: At, uses: Use[]): void {
    const [first] = uses;
    const isCut = this.cut.has(at.index);
    if (first?.sole && isCut) {
      const row = rowOf(this.log, at.step, 'The host shortened the output.', nextActions(this.course, at.index));
      this.log.incidents.push(this.incidentOf(at, first, 'output-cut', '', row));
    }
    if (isCut || at.step.status === 'failed' || uses.some(({ refusal }) => refusal)) return;
    const whole = uses.filter(({ filters, part }) => filters.length === 0 && !part.command.captured);
    for (const [source, same] of groupBy(whole, ({ part }) => safeRow(part.source))) {
      this.log.ledger.enter(['whole', source], {});
      for (const form of new Set(same.flatMap(({ forms }) => forms))) this.log.ledger.enter(['form', source, form], {});
    }
    const cutOf = ({ filters }: Use) => filterThatCut(filters, this.details.rows[at.index] ?? Number.POSITIVE_INFINITY);
    const piped = uses.find(cutOf);
    if (!piped) return;
    const filter = cutOf(piped);
    const word = safeRow(filter?.program ?? '');
    const row = rowOf(this.log, at.step, `Its line did not come through ${word}.`, []);
    this.log.incidents.push({
      ...this.incidentOf(at, piped, 'line-filtered', '', row),
      word,
      forms: uses.flatMap(({ forms }) => forms),
    });
  }

  private incidentOf(
    { event }: At,
    { part, program }: Use,
    kind: Incident['kind'],
    cause: string,
    row: FindingRow,
  ): Incident {
    return { kind, subject: safeRow(program), cause, event, source: safeRow(part.source), wasted: 0, row };
  }
}

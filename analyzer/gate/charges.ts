import { basename } from 'node:path';
import { groupBy } from '../../lib/text/lists.ts';
import type { Analysis, Line } from '../analysis.ts';
import { speaker } from '../findings/findings.ts';
import { lineId } from '../lines/identity.ts';
import type { Place, Showing } from '../showing.ts';
import { isJudged } from '../verdicts.ts';
import type { Allowance, Baseline } from './baseline.ts';
import { isBinding } from './binding.ts';
import {
  type Breach,
  complianceBreach,
  type Failure,
  rehearsalBreach,
  repeatBreach,
  unsatisfiableBreach,
} from './breaches.ts';
import type { GateSettings } from './gate-settings.ts';
import { knownOf, type Named } from './known.ts';

export type Rule = 'repeat' | 'unsatisfiable' | 'compliance' | 'rehearsal' | 'snapshot';

/** Transcripts that are held to the limits together. Each scenario of a rehearsal is held by itself. */
export interface Measured {
  analysis: Analysis;
  scenario?: string | undefined;
}

/** What a rule is applied to: a line, all lines together, or a rehearsal. */
export interface Subject extends Named {
  place: Place;
}

/** One rule applied to one subject. */
export interface Charge {
  subject: Subject;
  scenario: string | undefined;
  rule: Rule;
  breach: Breach | undefined;
  /** The keys of the baseline's entries for the subject. */
  entries: string[];
  /** Set where the config dismisses the finding that reports the breach. */
  dismissal: { why?: string } | undefined;
}

export const OVERALL = 'overall';
const REPEAT_IN_SCENARIO =
  "Derive the line from the project's state. If the scenario only polls, accept the repeat: a baseline allows it in this scenario alone.";

const subjectOf = ({ id, source, text, template, evidence }: Line): Subject => ({
  id,
  source,
  text,
  template,
  place: evidence.first,
});

/** A stand-in follows every line, which would flatter the rate. */
export const countedOf = (showings: Showing[]): Showing[] =>
  showings.filter(({ verdict, rehearsal }) => isJudged(verdict) && !rehearsal);

/** Applies the rules to an analysis, with what a baseline allows. */
export class Charges {
  readonly lines: Line[];
  private readonly analysis: Analysis;
  private readonly scenario: string | undefined;
  private readonly showings: Map<string, Showing[]>;
  private readonly failures: Failure[];

  constructor(
    { analysis, scenario }: Measured,
    private readonly settings: GateSettings,
    private readonly baseline: Baseline | undefined,
  ) {
    this.analysis = analysis;
    this.scenario = scenario;
    this.lines = analysis.lines.filter(isBinding);
    this.showings = groupBy(analysis.showings, ({ line }) => line);
    this.failures = (analysis.sessions ?? []).flatMap(({ file, failures = [] }) =>
      failures.map((failure) => ({ ...failure, file })),
    );
  }

  /** Those that count towards the compliance of all lines together. */
  pooledOf(line: Line): Showing[] {
    return this.dismissalOf(line.id, 'unfollowed') ? [] : (this.showings.get(line.id) ?? []);
  }

  ofLine(line: Line): Charge[] {
    const subject = subjectOf(line);
    const refusal = this.failures.find((failure) => isRefusalOf(line, failure));
    return [
      this.charge(subject, 'repeat', (known) => {
        const breach = repeatBreach(line, this.settings.maxRepeat, known);
        return breach && this.scenario ? { ...breach, fix: REPEAT_IN_SCENARIO } : breach;
      }),
      this.charge(subject, 'unsatisfiable', (known) => {
        const breach = unsatisfiableBreach(line, known);
        // A rehearsal knows the very command that was refused.
        return breach && refusal ? { ...breach, sentence: rehearsalBreach(refusal, known).sentence } : breach;
      }),
      ...this.ofCompliance(subject, `${speaker(line)} printed a line that was`, this.showings.get(line.id) ?? []),
    ];
  }

  /** None where the showings are too few. */
  ofAllLines(showings: Showing[]): Charge[] {
    const [first] = showings;
    if (!first) return [];
    const place = { file: first.file, row: first.row };
    const subject = { id: OVERALL, source: 'all sources', text: 'all lines', place };
    return this.ofCompliance(subject, 'All lines together were', showings);
  }

  ofRehearsals(): Charge[] {
    return this.failures.flatMap((failure) => {
      const line = this.analysis.lines.find(({ id }) => id === failure.line);
      // The rule for unsatisfiable lines has this fault already.
      if (line && isBinding(line) && isRefusalOf(line, failure)) return [];
      const subject = line ? subjectOf(line) : rehearsalSubject(failure);
      return this.charge(subject, 'rehearsal', (known) => rehearsalBreach(failure, known));
    });
  }

  private ofCompliance(subject: Subject, who: string, showings: Showing[]): Charge[] {
    const { minCompliance, minShowings } = this.settings;
    const counted = countedOf(showings);
    if (minCompliance === null || minShowings === null || counted.length < minShowings) return [];
    return [this.charge(subject, 'compliance', (known) => complianceBreach(who, counted, minCompliance, known))];
  }

  private charge(subject: Subject, rule: Rule, apply: (known: Allowance | undefined) => Breach | undefined): Charge {
    const { scenario, analysis, baseline } = this;
    const unexcused = apply(undefined);
    if (!unexcused) return { subject, scenario, rule, breach: undefined, entries: [], dismissal: undefined };
    // A scenario's transcript has its name, so `check` can use a rehearsal's baseline too.
    const where = scenario ?? basename(unexcused.place.file, '.jsonl');
    const { keys, allowance } = knownOf(subject, where, analysis.lines, baseline);
    const dismissal = this.dismissalOf(subject.id, unexcused.kind);
    return { subject, scenario, rule, breach: apply(allowance), entries: keys, dismissal };
  }

  private dismissalOf(id: string, kind: Breach['kind']) {
    return this.analysis.setAside?.find(
      (finding) => finding.reason === 'dismissed' && finding.kind === kind && finding.lines?.includes(id),
    );
  }
}

const isRefusalOf = (line: Line, failure: Failure) =>
  failure.line === line.id && line.unsatisfiable?.reason === failure.fault;

/** A failure that no line is to blame for goes by its message, up to the output that it quotes. */
function rehearsalSubject({ message, file, row }: Failure): Subject {
  const text = message.split(/(?<=`[^`]*`[^`]*): |\. If it is meant/)[0] ?? message;
  return { id: lineId('rehearsal', text), source: 'rehearsal', text, place: { file, row } };
}

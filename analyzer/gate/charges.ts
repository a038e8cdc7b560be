import { groupBy } from '../../lib/text/lists.ts';
import { mask } from '../../lib/text/mask.ts';
import { clip, oneLine } from '../../lib/text/printable.ts';
import type { Analysis, Line } from '../analysis.ts';
import { speaker } from '../findings/findings.ts';
import { lineId, patternOf } from '../lines/identity.ts';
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

export type Rule = 'repeat' | 'unsatisfiable' | 'compliance' | 'rehearsal';

/** What a rule is applied to: a line, all lines together, or a rehearsal. */
export interface Subject extends Pick<Line, 'id' | 'source' | 'text'> {
  place: Place;
}

/** One rule applied to one subject. */
export interface Charge {
  subject: Subject;
  rule: Rule;
  breach: Breach | undefined;
}

export const OVERALL = 'overall';

export const storedPattern = (text: string): string => clip(oneLine(mask(patternOf(text))), 120);

const subjectOf = ({ id, source, text, evidence }: Line): Subject => ({ id, source, text, place: evidence.first });

/** A stand-in follows every line, which would flatter the rate. */
export const countedOf = (showings: Showing[]): Showing[] =>
  showings.filter(({ verdict, rehearsal }) => isJudged(verdict) && !rehearsal);

/** Applies the rules to an analysis, with what a baseline allows. */
export class Charges {
  readonly lines: Line[];
  private readonly byId: Map<string, Line>;
  private readonly showings: Map<string, Showing[]>;

  constructor(
    private readonly analysis: Analysis,
    private readonly settings: GateSettings,
    private readonly baseline: Baseline | undefined,
  ) {
    this.lines = analysis.lines.filter(isBinding);
    this.byId = new Map(analysis.lines.map((line) => [line.id, line]));
    this.showings = groupBy(analysis.showings, ({ line }) => line);
  }

  showingsOf({ id }: Line): Showing[] {
    return this.showings.get(id) ?? [];
  }

  ofLine(line: Line): Charge[] {
    const [subject, known, showings] = [subjectOf(line), this.allowanceOf(line), this.showingsOf(line)];
    const { maxRepeat } = this.settings;
    return [
      {
        subject,
        rule: 'repeat',
        breach: repeatBreach(line, maxRepeat, known),
      },
      {
        subject,
        rule: 'unsatisfiable',
        breach: unsatisfiableBreach(line, known),
      },
      ...this.ofCompliance(subject, `${speaker(line)} printed a line that was`, showings, known),
    ];
  }

  /** None where the showings are too few. */
  ofAllLines(showings: Showing[]): Charge[] {
    const [first] = showings;
    if (!first) return [];
    const subject = {
      id: OVERALL,
      source: 'all sources',
      text: 'all lines',
      place: { file: first.file, row: first.row },
    };
    return this.ofCompliance(subject, 'All lines together were', showings, this.baseline?.lines[OVERALL]);
  }

  ofRehearsals(): Charge[] {
    const failures = (this.analysis.sessions ?? []).flatMap(({ file, failures = [] }) =>
      failures.map((failure) => ({ ...failure, file })),
    );
    return failures.flatMap((failure) => {
      const line = this.byId.get(failure.line ?? '');
      // The rule for unsatisfiable lines has this fault already.
      if (line && isBinding(line) && line.unsatisfiable?.reason === failure.fault) return [];
      const subject = line ? subjectOf(line) : rehearsalSubject(failure);
      const breach = rehearsalBreach(failure, this.baseline?.lines[subject.id]);
      return { subject, rule: 'rehearsal' as const, breach };
    });
  }

  private ofCompliance(subject: Subject, who: string, showings: Showing[], known: Allowance | undefined): Charge[] {
    const { minCompliance, minShowings } = this.settings;
    const counted = countedOf(showings);
    if (minCompliance === null || minShowings === null || counted.length < minShowings) return [];
    const breach = complianceBreach(who, counted, minCompliance, known);
    return [{ subject, rule: 'compliance', breach }];
  }

  private allowanceOf({ id, text }: Line): Allowance | undefined {
    const lines = this.baseline?.lines ?? {};
    return lines[id] ?? Object.values(lines).find(({ pattern }) => pattern === storedPattern(text));
  }
}

/** A failure that no line is to blame for goes by its message, up to the output that it quotes. */
function rehearsalSubject({ message, file, row }: Failure): Subject {
  const text = message.split(/(?<=`[^`]*`[^`]*): /)[0] ?? message;
  return { id: lineId('rehearsal', text), source: 'rehearsal', text, place: { file, row } };
}

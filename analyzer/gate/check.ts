import { groupBy } from '../../text/lists.ts';
import { clip, oneLine, plural } from '../../text/printable.ts';
import { UserError } from '../../text/user-error.ts';
import type { Analysis, Line } from '../analysis.ts';
import { placeOf } from '../figures.ts';
import { DEFAULT_MAX_REPEAT, quoted, speaker } from '../findings/findings.ts';
import { patternOf } from '../lines/identity.ts';
import { isWantedSource, namesLine } from '../settings.ts';
import type { Place } from '../showing.ts';
import { isJudged } from '../verdicts.ts';
import { type Allowance, type Baseline, baselineOf } from './baseline.ts';
import { type Breach, complianceBreach, repeatBreach, unsatisfiableBreach } from './breaches.ts';

export type Rule = 'repeat' | 'unsatisfiable' | 'compliance';

export interface Limits {
  /** The longest run of one line that passes. The default is 3. */
  maxRepeat?: number;
  /** The lowest compliance that passes, from 0 to 1: for each line, and for all together. */
  minCompliance?: number;
  /** The judged showings from which `minCompliance` applies. The default is 10. */
  minShowings?: number;
  exempt?: { line: string; rules?: Rule[]; why?: string }[];
}

/** One rule applied to one line. In its sentences, backticks enclose text from a transcript. */
export interface Outcome {
  rule: Rule;
  /** A line's id, or `overall`. */
  line: string;
  source: string;
  text: string;
  /** `known` breaks the limit, and is no worse than the baseline. */
  status: 'passed' | 'failed' | 'known' | 'exempt';
  /** Empty for one that passed. */
  message: string;
  fix: string;
  place: Place;
}

export interface Gate {
  passed: boolean;
  outcomes: Outcome[];
  notes: string[];
  /** The baseline under which these transcripts would pass. */
  accepted: Baseline;
}

/** Holds an analysis to the limits. Throws a UserError when it has no line: a gate that measured nothing must not pass. */
export function check(analysis: Analysis, limits: Limits = {}, baseline?: Baseline): Gate {
  const { maxRepeat = DEFAULT_MAX_REPEAT, minCompliance, minShowings = 10, exempt = [] } = limits;
  const lines = analysis.lines.filter((line) => !line.boilerplate);
  const [first] = lines;
  if (!first) {
    throw new UserError(
      `No line was found in ${plural(analysis.totals.files, 'transcript')}, so there is nothing to check. Run nextline analyze on the same paths to see what to try.`,
    );
  }
  const judged = groupBy(
    analysis.showings.filter(({ verdict }) => isJudged(verdict)),
    ({ line }) => line,
  );
  const exemption = ({ id, text }: Pick<Line, 'id' | 'text'>, rule: Rule) =>
    exempt.find((each) => namesLine(each.line, id, text) && (each.rules?.includes(rule) ?? true));
  const outcomes: Outcome[] = [];
  const allowances = new Map<string, Allowance>();
  let improved = false;

  const apply = (
    subject: Pick<Line, 'id' | 'source' | 'text' | 'evidence'>,
    rule: Rule,
    breach: Breach | undefined,
  ) => {
    const { id, source, text } = subject;
    const outcome: Outcome = {
      rule,
      line: id,
      source,
      text,
      status: 'passed',
      message: '',
      fix: '',
      place: subject.evidence.first,
    };
    const excuse = id === 'overall' ? undefined : exemption(subject, rule);
    if (breach) {
      const { sentence, worse, fix, place } = breach;
      const bound =
        worse === undefined
          ? breach.limit + (baseline ? ' The baseline does not list it.' : '')
          : `The baseline allows ${breach.known}.`;
      const status = excuse ? 'exempt' : worse !== undefined && worse <= 0 ? 'known' : 'failed';
      Object.assign(outcome, {
        status,
        fix,
        place,
        message: `${sentence} ${excuse ? `It is exempt${excuse.why ? `: ${oneLine(excuse.why)}` : '.'}` : bound}`,
      });
      if (!excuse)
        allowances.set(id, {
          source,
          pattern: clip(oneLine(patternOf(text)), 120),
          ...allowances.get(id),
          ...breach.allowance,
        });
      improved ||= worse !== undefined && worse < 0;
    }
    outcomes.push(outcome);
  };

  for (const line of lines) {
    const known = baseline?.lines[line.id];
    apply(line, 'repeat', repeatBreach(line, maxRepeat, known));
    apply(line, 'unsatisfiable', unsatisfiableBreach(line, known));
    const showings = judged.get(line.id) ?? [];
    if (minCompliance !== undefined && showings.length >= minShowings) {
      apply(
        line,
        'compliance',
        complianceBreach(`${speaker(line)} printed a line that was`, showings, minCompliance, known),
      );
    }
  }
  const notes: string[] = [];
  if (minCompliance !== undefined) {
    const all = lines.flatMap((line) => (exemption(line, 'compliance') ? [] : (judged.get(line.id) ?? [])));
    const overall = { id: 'overall', source: 'all sources', text: 'all lines', evidence: first.evidence };
    if (all.length >= minShowings)
      apply(
        overall,
        'compliance',
        complianceBreach('All lines together were', all, minCompliance, baseline?.lines.overall),
      );
    else
      notes.push(
        `Compliance was not checked: ${plural(all.length, 'judged showing is', 'judged showings are')} too few to tell. It takes ${minShowings}.`,
      );
  }
  for (const { line } of exempt.filter((each) => !lines.some(({ id, text }) => namesLine(each.line, id, text)))) {
    notes.push(`The exemption for ${quoted(line)} matches no line.`);
  }
  const unused = Object.entries(baseline?.lines ?? {}).some(
    ([id, known]) =>
      isWantedSource(analysis.settings, known.source) &&
      Object.keys(known).some((key) => !(key in (allowances.get(id) ?? {}))),
  );
  if (improved || unused)
    notes.push('These transcripts do better than the baseline. It can be tightened with --update-baseline.');
  return {
    passed: outcomes.every(({ status }) => status !== 'failed'),
    outcomes,
    notes,
    accepted: baselineOf(allowances),
  };
}

/** A failure in full, one part to a row. */
export const failureDetail = ({ message, place, fix }: Outcome, accept: string | undefined): string =>
  [message, placeOf(place), `Try: ${fix}`, ...(accept ? [`To accept it: ${accept}`] : [])].join('\n');

export function gateSummary({ passed, outcomes }: Gate): string {
  const count = (status: Outcome['status']) => outcomes.filter((outcome) => outcome.status === status).length;
  const lines = plural(new Set(outcomes.map(({ line }) => line).filter((id) => id !== 'overall')).size, 'line');
  const excused = [
    count('known') && `${count('known')} in the baseline`,
    count('exempt') && `${count('exempt')} exempt`,
  ].filter(Boolean);
  const result = passed
    ? `Check passed: ${lines}, no ${excused.length > 0 ? 'new ' : ''}fault`
    : `Check failed: ${plural(count('failed'), 'fault')} in ${lines}`;
  return `${result}${excused.length > 0 ? ` (${excused.join(', ')})` : ''}.`;
}

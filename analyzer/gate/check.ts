import { oneLine, plural } from '../../lib/text/printable.ts';
import { UserError } from '../../lib/text/user-error.ts';
import type { Analysis } from '../analysis.ts';
import { isCommonTool } from '../calls/nature.ts';
import { placeOf } from '../figures.ts';
import { DEFAULT_MAX_REPEAT, quoted } from '../findings/findings.ts';
import { toolOf } from '../findings/names.ts';
import { isWantedSource, namesLine } from '../settings.ts';
import type { Place } from '../showing.ts';
import { type Allowance, type Baseline, baselineOf } from './baseline.ts';
import { type Charge, Charges, countedOf, OVERALL, type Rule, type Subject, storedPattern } from './charges.ts';
import { gateSettingsOf, mismatchOf } from './gate-settings.ts';

const DEFAULT_MIN_SHOWINGS = 10;

interface Exemption {
  line: string;
  rules?: Rule[];
  why?: string;
}

export interface Limits {
  /** The longest run of one line that passes. The default is 3. */
  maxRepeat?: number;
  /** The lowest compliance that passes, from 0 to 1: for each line, and for all together. */
  minCompliance?: number;
  /** The judged showings from which `minCompliance` applies. The default is 10. */
  minShowings?: number;
  exempt?: Exemption[];
}

/** One rule applied to one line. In its sentences, backticks enclose text from a transcript. */
export interface Outcome {
  rule: Rule;
  /** A line's id, `overall`, or the id of a rehearsal's failure that no line is to blame for. */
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

const exemptionOf = (exempt: Exemption[], { id, text }: Pick<Subject, 'id' | 'text'>, rule?: Rule) =>
  exempt.find(
    (each) => id !== OVERALL && namesLine(each.line, id, text) && (!rule || (each.rules?.includes(rule) ?? true)),
  );

function outcomeOf(charge: Charge, exempt: Exemption[], baseline: Baseline | undefined): Outcome {
  const { subject, rule, breach } = charge;
  const named = { rule, line: subject.id, source: subject.source, text: subject.text };
  if (!breach) return { ...named, status: 'passed', message: '', fix: '', place: subject.place };
  const { sentence, limit, known, worse, fix, place } = breach;
  const as = (status: Outcome['status'], why: string) => ({
    ...named,
    status,
    message: `${sentence} ${why}`,
    fix,
    place,
  });

  const exemption = exemptionOf(exempt, subject, rule);
  if (exemption) return as('exempt', exemption.why ? `It is exempt: ${oneLine(exemption.why)}` : 'It is exempt.');
  const allows = `The baseline allows ${known}.`;
  if (worse !== undefined && worse <= 0) return as('known', allows);
  if (worse !== undefined) return as('failed', allows);
  return as('failed', baseline ? `${limit} The baseline does not list it.` : limit);
}

function allowancesOf(charges: Charge[], exempt: Exemption[]): Map<string, Allowance> {
  const allowances = new Map<string, Allowance>();
  for (const { subject, rule, breach } of charges) {
    if (!breach || exemptionOf(exempt, subject, rule)) continue;
    const { id, source, text } = subject;
    allowances.set(id, { source, pattern: storedPattern(text), ...allowances.get(id), ...breach.allowance });
  }
  return allowances;
}

function baselineNotes(baseline: Baseline, accepted: Baseline, charges: Charge[], { settings }: Analysis): string[] {
  const improved = charges.some(({ breach }) => (breach?.worse ?? 0) < 0);
  const unused = Object.entries(baseline.lines).some(
    ([id, known]) =>
      isWantedSource(settings, known.source) && Object.keys(known).some((key) => !(key in (accepted.lines[id] ?? {}))),
  );
  return improved || unused
    ? ['These transcripts do better than the baseline. It can be tightened with --update-baseline.']
    : [];
}

/** Throws a UserError when a baseline was made with other settings than these. */
export function assertSameSettings({ settings: made }: Baseline, { settings: now }: Baseline): void {
  const mismatch = made && now && mismatchOf(made, now);
  if (mismatch)
    throw new UserError(`${mismatch}. Use the same settings, or make the whole baseline again with --update-baseline.`);
}

/**
 * Holds an analysis to the limits. Throws a UserError when it has no line, because a gate that measured nothing must
 * not pass, and when the baseline was made with other settings.
 */
export function check(analysis: Analysis, limits: Limits = {}, baseline?: Baseline): Gate {
  const { maxRepeat = DEFAULT_MAX_REPEAT, minCompliance, minShowings = DEFAULT_MIN_SHOWINGS, exempt = [] } = limits;
  const settings = gateSettingsOf(analysis.settings, { maxRepeat, minCompliance, minShowings });
  const rules = new Charges(analysis, settings, baseline);
  const { lines } = rules;
  const pooled = lines.flatMap((line) => (exemptionOf(exempt, line, 'compliance') ? [] : rules.showingsOf(line)));
  const charges = [
    ...rules.ofRehearsals(),
    ...lines.flatMap((line) => rules.ofLine(line)),
    ...rules.ofAllLines(pooled),
  ];
  const accepted = baselineOf(allowancesOf(charges, exempt), settings);
  if (baseline) assertSameSettings(baseline, accepted);
  if (charges.length === 0 && analysis.lines.every((line) => line.boilerplate && isCommonTool(toolOf(line)))) {
    throw new UserError(
      `No line was found in ${plural(analysis.totals.files, 'transcript')}, so there is nothing to check. Run nextline analyze on the same paths to see what to try.`,
    );
  }

  const counted = countedOf(pooled).length;
  const subjects = [...analysis.lines, ...charges.map(({ subject }) => subject)];
  const notes = [
    charges.length === 0 &&
      'Every line found is boilerplate or conditional advice, which the gate does not hold to a limit.',
    minCompliance !== undefined &&
      counted < minShowings &&
      `Compliance was not checked: ${plural(counted, 'judged showing is', 'judged showings are')} too few to tell. It takes ${minShowings}.`,
    ...exempt
      .filter((each) => !subjects.some((subject) => exemptionOf([each], subject)))
      .map(({ line }) => `The exemption for ${quoted(line)} matches no line.`),
    ...(baseline ? baselineNotes(baseline, accepted, charges, analysis) : []),
  ].filter((note) => note !== false);
  const outcomes = charges.map((charge) => outcomeOf(charge, exempt, baseline));
  return { passed: outcomes.every(({ status }) => status !== 'failed'), outcomes, notes, accepted };
}

/** A failure in full, one part to a row. */
export const failureDetail = ({ message, place, fix }: Outcome, accept: string | undefined): string =>
  [message, placeOf(place), `Try: ${fix}`, ...(accept ? [`To accept it: ${accept}`] : [])].join('\n');

export function gateSummary({ passed, outcomes }: Gate): string {
  const count = (status: Outcome['status']) => outcomes.filter((outcome) => outcome.status === status).length;
  const lines = plural(outcomes.filter(({ rule }) => rule === 'repeat').length, 'line');
  const excused = [
    count('known') && `${count('known')} in the baseline`,
    count('exempt') && `${count('exempt')} exempt`,
  ].filter(Boolean);
  const result = passed
    ? `Check passed: ${lines}, no ${excused.length > 0 ? 'new ' : ''}fault`
    : `Check failed: ${plural(count('failed'), 'fault')} in ${lines}`;
  return `${result}${excused.length > 0 ? ` (${excused.join(', ')})` : ''}.`;
}

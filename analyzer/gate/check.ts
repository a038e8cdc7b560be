import { oneLine, plural } from '../../lib/text/printable.ts';
import { UserError } from '../../lib/text/user-error.ts';
import type { Analysis } from '../analysis.ts';
import { isCommonTool } from '../calls/nature.ts';
import { DEFAULT_MAX_REPEAT, quoted } from '../findings/findings.ts';
import { toolOf } from '../findings/names.ts';
import { namesLine } from '../lines/query.ts';
import { isWantedSource } from '../settings.ts';
import type { Place } from '../showing.ts';
import { type Allowance, type Baseline, baselineOf } from './baseline.ts';
import { type Charge, Charges, countedOf, type Measured, OVERALL, type Rule, type Subject } from './charges.ts';
import { gateSettingsOf, mismatchOf } from './gate-settings.ts';
import { entryKey, storedPattern } from './known.ts';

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
  status: 'passed' | 'failed' | 'known' | 'exempt' | 'dismissed';
  /** Empty for one that passed. */
  message: string;
  fix: string;
  place: Place;
  /** In a rehearsal, the scenario that it was applied in. */
  scenario?: string;
  /** How a scenario differs from the snapshot, as the rows of a unified diff. */
  diff?: string[];
}

export interface Gate {
  passed: boolean;
  outcomes: Outcome[];
  notes: string[];
  /** The baseline under which these transcripts would pass. */
  accepted: Baseline;
  /** In a rehearsal, how many lines had none of their commands run, and how many only some. */
  untried?: number;
  partlyTried?: number;
}

const exemptionOf = (exempt: Exemption[], { id, text }: Pick<Subject, 'id' | 'text'>, rule?: Rule) =>
  exempt.find(
    (each) => id !== OVERALL && namesLine(each.line, id, text) && (!rule || (each.rules?.includes(rule) ?? true)),
  );

function outcomeOf(charge: Charge, exempt: Exemption[], baseline: Baseline | undefined): Outcome {
  const { subject, scenario, rule, breach, dismissal } = charge;
  const named = { rule, line: subject.id, source: subject.source, text: subject.text, ...(scenario && { scenario }) };
  if (!breach) return { ...named, status: 'passed', message: '', fix: '', place: subject.place };
  const { sentence, limit, known, worse, fix, place } = breach;
  const where = scenario ? `the scenario ${scenario}` : rule === 'rehearsal' && 'a rehearsal';
  const as = (status: Outcome['status'], ...why: (string | undefined)[]) => {
    const message = [where ? `In ${where}, ${lowered(sentence)}` : sentence, ...why];
    return { ...named, status, message: message.filter(Boolean).join(' '), fix, place };
  };
  const excuse = (word: string, why?: string) => (why ? `It is ${word}: ${oneLine(why)}` : `It is ${word}.`);

  const exemption = exemptionOf(exempt, subject, rule);
  if (exemption) return as('exempt', limit, excuse('exempt', exemption.why));
  if (dismissal) return as('dismissed', limit, excuse('dismissed', dismissal.why));
  if (worse === undefined) return as('failed', limit, baseline && 'The baseline does not list it.');
  return as(worse <= 0 ? 'known' : 'failed', `The baseline allows ${known}.`);
}

const lowered = (sentence: string) => sentence.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase());

/** The breaches that only a baseline could excuse. */
const unexcused = (charges: Charge[], exempt: Exemption[]) =>
  charges.filter(({ subject, rule, breach, dismissal }) => breach && !dismissal && !exemptionOf(exempt, subject, rule));

function allowancesOf(charges: Charge[]): Map<string, Allowance> {
  const allowances = new Map<string, Allowance>();
  for (const { subject, scenario, breach } of charges) {
    const key = entryKey(subject.id, scenario);
    const earlier = allowances.get(key);
    const faults = new Set([earlier?.rehearsal?.split(' ') ?? [], breach?.allowance.rehearsal ?? []].flat());
    allowances.set(key, {
      ...(scenario && { scenario }),
      source: subject.source,
      pattern: storedPattern(subject),
      ...earlier,
      ...breach?.allowance,
      ...(faults.size > 0 && { rehearsal: [...faults].join(' ') }),
    });
  }
  return allowances;
}

const LIMITED = ['longestRun', 'unsatisfiable', 'compliance', 'rehearsal'] as const;

function baselineNotes(baseline: Baseline, breached: Charge[], measured: Measured[]): (string | false)[] {
  const scenarios = measured.flatMap(({ scenario }) => scenario ?? []);
  const wasMeasured = ({ source, scenario }: Allowance) =>
    measured.some(({ analysis }) => isWantedSource(analysis.settings, source)) &&
    (scenario === undefined || scenarios.length === 0 || scenarios.includes(scenario));
  const isNeeded = (key: string, limit: (typeof LIMITED)[number]) =>
    breached.some(({ entries, breach }) => entries.includes(key) && breach?.allowance[limit] !== undefined);
  const entries = Object.entries(baseline.lines);
  const hasSlack =
    breached.some(({ breach }) => (breach?.worse ?? 0) < 0) ||
    entries.some(
      ([key, entry]) => wasMeasured(entry) && LIMITED.some((limit) => entry[limit] && !isNeeded(key, limit)),
    );
  return [
    hasSlack && 'These transcripts do better than the baseline. It can be tightened with --update-baseline.',
    breached.some(({ breach }) => (breach?.worse ?? 1) > 0) &&
      'A newer nextline can see a fault that was there before. If these are such, renew the baseline with --update-baseline.',
    !baseline.settings &&
      'The baseline records no settings, so other ones would go unnoticed. Renew it with --update-baseline.',
    scenarios.length > 0 &&
      entries.some(([, { scenario }]) => scenario === undefined) &&
      'The baseline names no scenario, so what it allows in one passes in all. Renew it with --update-baseline.',
  ];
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
export const check = (analysis: Analysis, limits: Limits = {}, baseline?: Baseline): Gate =>
  checkEach([{ analysis }], limits, baseline);

/** As `check`, for several analyses that were made with the same settings. */
export function checkEach(measured: Measured[], limits: Limits, baseline?: Baseline): Gate {
  const { maxRepeat = DEFAULT_MAX_REPEAT, minCompliance, minShowings = DEFAULT_MIN_SHOWINGS, exempt = [] } = limits;
  const { analysis: first } = measured[0] as Measured;
  const settings = gateSettingsOf(first.settings, { maxRepeat, minCompliance, minShowings });
  const lines = measured.flatMap(({ analysis }) => analysis.lines);
  let counted = 0;
  const charges = measured.flatMap((part) => {
    const rules = new Charges(part, settings, baseline);
    const pooled = rules.lines.flatMap((line) => (exemptionOf(exempt, line, 'compliance') ? [] : rules.pooledOf(line)));
    counted += countedOf(pooled).length;
    return [...rules.ofRehearsals(), ...rules.lines.flatMap((line) => rules.ofLine(line)), ...rules.ofAllLines(pooled)];
  });
  const breached = unexcused(charges, exempt);
  const accepted = baselineOf(allowancesOf(breached), settings);
  if (baseline) assertSameSettings(baseline, accepted);
  if (charges.length === 0 && lines.every((line) => line.boilerplate && isCommonTool(toolOf(line)))) {
    throw new UserError(
      `No line was found in ${plural(first.totals.files, 'transcript')}, so there is nothing to check. Run nextline analyze on the same paths to see what to try.`,
    );
  }

  const subjects = [...lines, ...charges.map(({ subject }) => subject)];
  const notes = [
    charges.length === 0 &&
      'Every line found is boilerplate or conditional advice, which the gate does not hold to a limit.',
    minCompliance !== undefined &&
      counted < minShowings &&
      `Compliance was not checked: ${plural(counted, 'judged showing is', 'judged showings are')} too few to tell. It takes ${minShowings}.`,
    ...exempt
      .filter((each) => !subjects.some((subject) => exemptionOf([each], subject)))
      .map(({ line }) => `The exemption for ${quoted(line)} matches no line.`),
    ...(baseline ? baselineNotes(baseline, breached, measured) : []),
  ].filter((note) => note !== false);
  const outcomes = charges.map((charge) => outcomeOf(charge, exempt, baseline));
  return { passed: outcomes.every(({ status }) => status !== 'failed'), outcomes, notes, accepted };
}

function triedSummary({ untried, partlyTried = 0 }: Gate): string | false {
  if (untried === undefined) return false;
  if (untried + partlyTried === 0) return 'Every line was tried.';
  return `${plural(untried, 'line was', 'lines were')} not tried${partlyTried > 0 ? `, and ${partlyTried} only in part` : ''}.`;
}

export function gateSummary(gate: Gate): string {
  const { passed, outcomes } = gate;
  const count = (status: Outcome['status']) => outcomes.filter((outcome) => outcome.status === status).length;
  const ids = new Set(outcomes.flatMap(({ rule, line }) => (rule === 'repeat' ? line : [])));
  const lines = plural(ids.size, 'line');
  const excused = [
    count('known') && `${count('known')} in the baseline`,
    count('exempt') && `${count('exempt')} exempt`,
    count('dismissed') && `${count('dismissed')} dismissed`,
  ].filter(Boolean);
  const result = passed
    ? `Check passed: ${lines}, no ${excused.length > 0 ? 'new ' : ''}fault`
    : `Check failed: ${plural(count('failed'), 'fault')} in ${lines}`;
  const hasSnapshot = outcomes.some(({ rule }) => rule === 'snapshot');
  const rehearsed = passed ? [hasSnapshot && 'The snapshot holds.', triedSummary(gate)].filter(Boolean) : [];
  return [`${result}${excused.length > 0 ? ` (${excused.join(', ')})` : ''}.`, ...rehearsed].join(' ');
}

// The runs behind a trial's figures.
import { fraction } from '../../../../analyzer/figures.ts';
import { MEASURES } from '../../../../analyzer/trial/measures.ts';
import {
  type LostRun,
  MEASURE_NAMES,
  type MeasureName,
  type TrialResult,
  type TrialRun,
} from '../../../../analyzer/trial/result.ts';
import { runLabel, valueText } from '../../../../analyzer/trial/wording.ts';
import type { View } from '../address.ts';
import { code, el, note, small } from '../dom.ts';
import type { Entry, Evidence } from '../drawer.ts';
import { entry, entryHead, runHead, runKind, screen } from '../rows.ts';

export function score(run: TrialRun, measure: MeasureName): string {
  const value = MEASURES[measure].of(run);
  if (measure === 'compliance') return fraction(run.compliance);
  if (measure !== 'success') return value === null ? '-' : valueText(measure, value);
  return run.timedOut ? `${runKind(run.succeeded)}, timed out` : runKind(run.succeeded);
}

/** `counted` is the measure whose figure was opened. */
function runEntry(run: TrialRun, counted?: MeasureName, kind = runKind(run.succeeded)): Entry {
  const scoreOf = (measure: MeasureName) =>
    el('div', measure === counted ? { class: 'key' } : {}, el('dt', {}, measure), el('dd', {}, score(run, measure)));
  const draw = () =>
    entry(
      runHead(run.succeeded, code(runLabel(run)), run.timedOut && small('timed out')),
      el('p', { class: 'place' }, run.transcript),
      el('dl', { class: 'scores' }, MEASURE_NAMES.filter((measure) => measure !== 'success').map(scoreOf)),
      run.succeeded === false &&
        run.check && [
          el(
            'h4',
            {},
            `Its check ended with exit code ${run.check.exit}${run.check.output ? '' : ', and printed nothing'}`,
          ),
          run.check.output && screen(false, el('div', {}, run.check.output)),
        ],
    );
  return { kind, draw };
}

const lostEntry = (run: LostRun): Entry => ({
  draw: () => entry(entryHead('moot', 'lost', code(runLabel(run))), screen(false, el('div', {}, run.reason))),
});

const FURTHER = () => note('For what an agent saw and did: ', code('nextline analyze <transcript> -o run.html'));

/** `open` is a measure, `runs`, `lost`, `run` or `effect <measure>`. `id` is a variant or a run, and `from` a task. */
export function runsBehind({ runs, lostTries, variants }: TrialResult, { open, id, from }: View): Evidence | undefined {
  const listed = (title: string, entries: Entry[]) => ({ title, noun: 'run', intro: FURTHER(), entries });
  const isOwn = ({ variant, task }: TrialRun | LostRun) => variant === id && (!from || task === from);
  const whose = `${id}${from && ` on ${from}`}`;
  if (open === 'lost')
    return {
      title: `Tries of ${whose} that were lost`,
      noun: 'lost run',
      entries: lostTries.filter(isOwn).map(lostEntry),
    };
  if (open === 'run')
    return listed(
      `Run ${id}`,
      runs.filter((run) => runLabel(run) === id).map((run) => runEntry(run)),
    );
  if (open === 'runs')
    return listed(
      `Runs of ${whose}`,
      runs.filter(isOwn).map((run) => runEntry(run)),
    );
  const measure = MEASURE_NAMES.find((name) => open === name || open === `effect ${name}`);
  if (!measure || !variants.some(({ name }) => name === id)) return undefined;
  const scored = runs.filter((run) => MEASURES[measure].of(run) !== null);
  if (open === measure) {
    const entries = scored.filter(isOwn).map((run) => runEntry(run, measure));
    return {
      ...listed(`Runs behind the ${measure} of ${whose}`, entries),
      share: measure === 'success' ? 'succeeded' : undefined,
    };
  }
  const control = variants[0]?.name;
  const both = scored.filter(({ variant }) => variant === id || variant === control);
  const entries = both.map((run) => runEntry(run, measure, run.variant));
  return listed(`Runs behind the ${measure} of ${id} against ${control}`, entries);
}

import { hash } from '../../lib/text/hash.ts';
import { groupBy } from '../../lib/text/lists.ts';
import { mask } from '../../lib/text/mask.ts';
import { oneLine, printable } from '../../lib/text/printable.ts';
import { showsManual } from '../calls/nature.ts';
import type { Step } from '../digest/digest.ts';
import { describe, effectOfStep, partsOf } from '../digest/step.ts';
import { nameOfAsk, nameOfItem } from '../lines/ask-names.ts';
import type { FormName } from '../lines/forms.ts';
import { asksToSignIn, phraseOutOfReach } from '../lines/reach.ts';
import { safe, safeAround, safeRow } from '../safe.ts';
import type { Item, Showing, WindowAction } from '../showing.ts';
import { isBoilerplate } from './boilerplate.ts';
import type { PlacedShowing } from './placed.ts';
import { succeededAt } from './succeeded.ts';
import type { Ruling } from './verdict.ts';
import type { Course } from './window.ts';

/** A run of the lead ask's verb, as the findings need it. */
interface JudgedAttempt {
  row: number;
  part: number;
  verb: string;
  missing: { at: number; label: string }[];
  refusal: string | undefined;
}

/** A judged showing, with what is needed to merge it with those of other files. Every text in it is safe to print. */
export interface JudgedShowing {
  showing: Showing;
  /** Equal for the copies of one showing. */
  key: number | undefined;
  /** Steps in its window: of two copies, the one that saw more of what followed counts. */
  reach: number;
  lineSource: string;
  template: string;
  /** Where its verb cannot be told, each source that it may have been. */
  possible?: string[];
  ask: string | null;
  /** git's or a package manager's advice on its own commands. */
  boilerplate: boolean;
  /** The advice holds only in some case, or merely points to more information. */
  conditional: boolean;
  form: FormName;
  outOfReach: string | undefined;
  attempts: JudgedAttempt[];
}

export type Whose = Pick<Showing, 'file' | 'host' | 'session' | 'agent' | 'rehearsal'>;

const MAX_ACTIONS = 40;

export function actionsIn(steps: Step[], placed: PlacedShowing, course: Course): WindowAction[] {
  const inWindow = steps.slice(placed.opens, course.end).filter((step) => step.tool !== 'prompt');
  const noteOf = (step: Step) => {
    if (course.closedBy === 'done' && step === course.following?.step) return 'did the ask';
    if (course.attempts.some((attempt) => attempt.step === step)) return 'named verb';
    if (step === course.detour?.step) return 'another verb';
    return { look: 'look-around', edit: step.tool === 'other' ? 'other work' : 'edit', work: 'command' }[
      effectOfStep(step)
    ];
  };
  const commandAtIssue = (step: Step) => {
    const tried = [...course.attempts, course.following].find((each) => each?.step === step);
    return tried && partsOf(step)[tried.part]?.command.text;
  };
  const actions = inWindow.map((step) => ({
    row: step.row,
    text: oneLine(safeAround(describe(step), commandAtIssue(step), 300)),
    note: noteOf(step),
  }));
  return actions.length > MAX_ACTIONS
    ? actions.filter(({ note }, at) => at < MAX_ACTIONS / 2 || note !== 'look-around')
    : actions;
}

function succeeded({ following, attempts }: Course): boolean | null {
  if (attempts.some(({ step, refusal }) => step === following?.step && refusal)) return false;
  return following ? succeededAt(following.step, following.part) : null;
}

/** A manual tells of all that can be done, and asks for none of it now. */
function isInManual({ found, step, part, besideText }: PlacedShowing): boolean {
  if (!found.hint || step?.status === 'failed') return false;
  const isInDocument = found.within === 'document' || found.within === 'fence';
  const closesReport = step?.tool === 'shell' && (besideText || found.around.after === '');
  if (isInDocument && !closesReport) return true;
  const printer = step && partsOf(step)[part];
  return printer !== undefined && showsManual(printer);
}

function itemsOf({ text, asks, source }: PlacedShowing, { done }: Course): Item[] {
  const rows = text.split('\n');
  return [...groupBy(asks, ({ item }) => item ?? 0)].flatMap(([item, some]) => {
    const leads = some.filter(({ lead }) => lead);
    const [first] = leads;
    const used = leads.some((ask) => done.has(ask));
    return first ? [{ ask: safe(nameOfItem(first, source), 200), text: safe(rows[item] ?? ''), used }] : [];
  });
}

export function judgedShowing(
  placed: PlacedShowing,
  course: Course,
  ruling: Ruling,
  whose: Whose,
  number: number,
  model: string | undefined,
): JudgedShowing {
  const { found, asks } = placed;
  const { following } = course;
  const [lead] = asks;
  const source = safe(placed.source, 200);
  const items = itemsOf(placed, course);
  return {
    showing: {
      line: placed.line,
      text: safe(placed.text, 8000),
      source,
      channel: placed.channel,
      ...(placed.origin.by && { by: safeRow(placed.origin.by, 500) }),
      verdict: ruling.verdict,
      ...(ruling.ahead && { ahead: true }),
      ...(ruling.bypassed && { bypassed: ruling.bypassed }),
      following: following ? safe(describe(following.step)) : null,
      file: whose.file,
      row: found.row,
      why: mask(printable(ruling.why)),
      followingRow: following?.step.row ?? null,
      commandsBefore: following?.commandsBefore ?? null,
      succeeded: succeeded(course),
      asks: asks.map((ask) => ({ kind: ask.kind, text: safe(ask.text), lead: ask.lead, done: course.done.has(ask) })),
      ...(items.length > 1 && { items }),
      ...(placed.copies && { copies: placed.copies }),
      number,
      run: 1,
      host: whose.host,
      session: whose.session,
      agent: whose.agent,
      model: model ? safe(model, 100) : null,
      time: found.time ? safe(found.time, 40) : null,
      ...(whose.rehearsal && { rehearsal: true }),
    },
    key: found.key === undefined ? undefined : hash(`${found.key} ${found.text}`),
    reach: course.end - placed.opens,
    lineSource: safe(placed.lineSource, 200),
    template: safe(placed.template, 8000),
    ...(placed.possible.length > 1 && { possible: placed.possible.map((each) => safe(each, 200)) }),
    ask: lead ? safe(nameOfAsk(lead), 200) : null,
    boilerplate: isBoilerplate(placed),
    conditional: found.conditional || isInManual(placed) || asksToSignIn(placed.text, asks),
    form: found.form,
    outOfReach: phraseOutOfReach(placed.text, asks),
    attempts: course.attempts
      .filter(({ agentsOwn, missing }) => !agentsOwn || missing.length > 0)
      .map(({ step, part, ask, missing, refusal }) => ({
        row: step.row,
        part,
        verb: safe(nameOfAsk(ask), 200),
        missing: missing.map(({ at, label }) => ({ at, label: safe(label, 200) })),
        refusal: refusal && safe(refusal),
      })),
  };
}

import { firstWhere, groupBy, memoised } from '../../lib/text/lists.ts';
import { type Alias, asTool } from '../calls/aliases.ts';
import { ACTIONS } from '../calls/verb.ts';
import type { FoundShowing, Origin, Step, TimelineDigest } from '../digest/digest.ts';
import { partsOf } from '../digest/step.ts';
import { type Ask, commandAsks, readAsks } from '../lines/asks.ts';
import { suggestedWord } from '../lines/hints.ts';
import { lineId, templateOf } from '../lines/identity.ts';
import { type Programs, WELL_KNOWN } from '../lines/vocabulary.ts';
import { LIMITS } from '../read/limits.ts';
import type { ExpectRule } from '../settings.ts';
import type { Channel } from '../showing.ts';
import { Slots } from './slots.ts';
import { type Printer, printersOf, UNKNOWN_SOURCE } from './source.ts';
import { type CallShowing, displayedByLook } from './speaker.ts';
import type { StepIndex } from './step-index.ts';

/** A showing that knows its source, its asks and the bounds of its window, and has no verdict yet. */
export interface PlacedShowing {
  found: FoundShowing;
  origin: Origin;
  /** The call that printed it. Absent for a hook's. */
  step: Step | undefined;
  line: string;
  text: string;
  /** Its text with slots, and the hash of its text as printed. */
  template: string;
  exact: number;
  channel: Channel;
  source: string;
  /** The source that its line belongs to. It differs from `source` where another verb said "unchanged". */
  lineSource: string;
  /** The source's program, or the hook's event. */
  program: string;
  /** Each source that may have printed it. None for a hook's. */
  possible: string[];
  /** Its place among the parts of its call: the last that it may have been, and the first. */
  part: number;
  earliest: number;
  /** The call also displayed somebody else's text. */
  besideText: boolean;
  asks: Ask[];
  /** The folders that its paths may be relative to. */
  dirs: string[];
  /** How many texts of its line the call printed, which differ in a path or an id. */
  copies?: number;
  /** The first step of the next reply. */
  opens: number;
}

const UNCHANGED = /^\(?unchanged\b(?:[\s,;:.(–—-]+(?:see|as) above)?[.)]{0,2}$/i;

/** What a line asks for: that of the first `expect` rule that fits, else what its own words name. */
export function asksOf(text: string, programs: Programs, rules: ExpectRule[]): Ask[] {
  for (const rule of rules) {
    const match = new RegExp(rule.line, 'i').exec(text);
    if (match) return commandAsks(rule.command.replace(/\$(\d)/g, (_, group) => match[Number(group)] ?? ''));
  }
  return readAsks(text, programs);
}

/** The first step at or after `at` that is not part of the reply under way. */
export function nextReply(steps: Step[], at: number): number {
  const current = steps[at - 1]?.reply ?? 0;
  return firstWhere(steps, (step) => step.reply > current);
}

/** The printers of a timeline's showings. A line in doubt goes by who printed it where there was none. */
function printersIn({ steps, origins, showings }: TimelineDigest, asksIn: (text: string) => Ask[], slots: Slots) {
  const outputs = [...groupBy(showings, ({ origin }) => origin)].flatMap(([origin, some]) => {
    const step = steps[origins[origin]?.step ?? -1];
    return step ? [some.map((found): CallShowing => ({ found, step, asks: asksIn(found.text) }))] : [];
  });
  const patternIn = memoised((text) => templateOf(text, slots.in(asksIn(text), undefined)));
  const usual = new Map<string, string>();
  const printers = new Map<FoundShowing, Printer | string | undefined>();
  const settle = (ofCall: CallShowing[], known: Map<string, string>) => {
    const settled = printersOf(ofCall, ({ found }) => known.get(patternIn(found.text)));
    for (const [nth, { found }] of ofCall.entries()) printers.set(found, settled[nth]);
  };
  const sureSource = ({ found }: CallShowing) => {
    const printer = printers.get(found);
    return typeof printer === 'object' && printer.possible.length === 1 ? printer.source : undefined;
  };
  for (const ofCall of outputs) {
    settle(ofCall, new Map());
    for (const each of ofCall.filter(sureSource)) usual.set(patternIn(each.found.text), sureSource(each) ?? '');
  }
  for (const ofCall of outputs)
    if (ofCall.some((each) => !sureSource(each) && usual.has(patternIn(each.found.text)))) settle(ofCall, usual);
  return printers;
}

/** "Did you mean: init?" asks for the command that was typed, with that word in place of the one that was refused. */
function correctedAsks(found: FoundShowing, step: Step, { index }: Printer): Ask[] {
  const { program = '', args = [] } = partsOf(step)[index] ?? {};
  const operands = args.filter(({ role }) => role === 'operand').map(({ text }) => text);
  const complaint = new Set(found.around.before.split(/[^\w:-]+/));
  const kept = operands.slice(
    0,
    Math.max(
      0,
      operands.slice(0, 2).findLastIndex((word) => complaint.has(word)),
    ),
  );
  return found.text.split('\n').flatMap((text, item) => {
    const word = suggestedWord(text);
    return word ? commandAsks([program, ...kept, word].join(' ')).map((ask) => ({ ...ask, item })) : [];
  });
}

/** In a program's own hint, "Run `init` first" names one of its verbs. */
function ownVerbs(asks: Ask[], { source }: Printer, programs: Programs): Ask[] {
  return asks.flatMap((ask) => {
    const word = ask.kind === 'run' ? ask.invocation.program : '';
    if (!ACTIONS.has(word) || WELL_KNOWN.has(word) || programs.has(word) || source === UNKNOWN_SOURCE) return ask;
    const words = source.split(' ');
    const own = commandAsks([...words.slice(0, Math.max(1, words.indexOf(word))), ask.text].join(' '));
    return own.map((each) => ({ ...each, lead: ask.lead, item: ask.item }));
  });
}

/** `reel.js` and `reel-cli` call themselves `reel`. */
const ownNameOf = ({ program }: Printer) => program.replace(/(?:-cli)?(?:\.\w+)?$/, '');

/** The asks of a line that only the command which printed it makes whole. */
function completedAsks({ found, step, asks }: PlacedShowing, printer: Printer | undefined, programs: Programs): Ask[] {
  if (step?.tool !== 'shell' || !printer) return asks;
  if (!found.hint) return asks.length > 0 ? asks : readAsks(found.text, new Set([ownNameOf(printer)]));
  const isBare = found.form === 'did-you-mean' && asks.length === 0;
  return isBare ? correctedAsks(found, step, printer) : ownVerbs(asks, printer, programs);
}

/** One call shows one text once. Where the copies of a hint differ in a slot, doing any of them follows it. */
function onceForEachCall(all: PlacedShowing[]): PlacedShowing[] {
  const kept = new Set<PlacedShowing>();
  for (const copies of groupBy(
    all,
    ({ found, line, source, exact }) => `${found.origin} ${line} ${source} ${found.hint || exact}`,
  ).values()) {
    const delivered = copies.filter(({ found }) => found.delivered);
    const choices = delivered.length > 0 ? delivered : copies;
    // A marker's last copy stands, as the latest state. Hints stand beside the things that they are about.
    const one = (choices[0]?.found.hint ? choices[0] : choices.at(-1)) as PlacedShowing;
    const others = one.found.hint ? [...groupBy(choices, ({ text }) => text).values()].slice(1, LIMITS.listItems) : [];
    if (others.length > 0) one.asks = [...one.asks, ...others.flatMap(([other]) => other?.asks ?? [])];
    if (others.length > 0) one.copies = others.length + 1;
    kept.add(one);
  }
  return all.filter((placed) => kept.has(placed));
}

export interface Placing {
  placed: PlacedShowing[];
  /** The markers that were only displayed. */
  leftOut: { found: FoundShowing; reason: string }[];
}

/** Works out each showing's source and asks, and sets aside those that were only displayed. */
export function placeShowings(
  timeline: TimelineDigest,
  programs: StepIndex,
  rules: ExpectRule[],
  aliases: Alias[],
): Placing {
  const { steps, origins, showings } = timeline;
  const asksIn = memoised((text) =>
    asksOf(text, programs, rules).map((ask) =>
      ask.kind === 'run' && aliases.length > 0 ? { ...ask, invocation: asTool(ask.invocation, aliases) } : ask,
    ),
  );
  const idOf = memoised((pair) => lineId(pair.slice(0, pair.indexOf('\n')), pair.slice(pair.indexOf('\n') + 1)));
  const slots = new Slots(programs);
  const printers = printersIn(timeline, asksIn, slots);
  const previous = new Map<string, PlacedShowing>();
  const placed: PlacedShowing[] = [];
  const leftOut: Placing['leftOut'] = [];
  for (const found of showings) {
    const origin = origins[found.origin] ?? {};
    const step = steps[origin.step ?? -1];
    const printer = step ? printers.get(found) : displayedByLook(found);
    if (typeof printer === 'string') {
      if (!found.hint) leftOut.push({ found, reason: printer });
      continue;
    }
    const source = printer?.source ?? origin.event ?? UNKNOWN_SOURCE;
    const { program = source, possible = [], index: part = 0, earliest = 0, besideText = false } = printer ?? {};
    const channel: Channel = step ? 'verb' : 'hook';
    const opens = nextReply(steps, found.at);
    const place = { found, origin, step, source, program, possible, channel, part, earliest, besideText, opens };
    const referred = UNCHANGED.test(found.text) ? previous.get(program) : undefined;
    const { text, exact } = found;
    const asks = asksIn(text);
    const command = step && possible.length === 1 ? partsOf(step)[part] : undefined;
    const template = templateOf(text, slots.in(asks, command, found.hint ? '' : found.around.before));
    const line = idOf(`${source}\n${template}`);
    const own = { line, text, template, exact, lineSource: source, asks, dirs: foldersOf(steps, found, step, printer) };
    const each = { ...(referred ?? own), ...place };
    each.asks = completedAsks(each, printer, programs);
    if (!found.hint) previous.set(program, each);
    placed.push(each);
  }
  return { placed: onceForEachCall(placed), leftOut };
}

function foldersOf(
  steps: Step[],
  { at }: FoundShowing,
  step: Step | undefined,
  printer: Printer | undefined,
): string[] {
  const cwd = (step ?? steps.slice(at, at + 2).find(isCall) ?? steps[at - 1])?.cwd ?? '.';
  return [...new Set([cwd, printer?.dir ?? cwd])];
}

const isCall = (step: Step) => step.tool !== 'prompt';

/** The calls that went out in the reply during which a line arrived. None for a hook that no tool call fires. */
export function sameReply(steps: Step[], { found, channel, source, opens }: PlacedShowing): Step[] {
  const reply = steps[found.at - 1]?.reply;
  if (channel === 'hook' && !/tool/i.test(source)) return [];
  const near = steps.slice(
    Math.max(0, found.at - LIMITS.parallelCalls),
    Math.min(opens, found.at + LIMITS.parallelCalls),
  );
  return near.filter((step) => step.reply === reply && isCall(step));
}

import { firstWhere, groupBy, memoised } from '../../text/lists.ts';
import type { FoundShowing, Origin, Step, TimelineDigest } from '../digest/digest.ts';
import { LIMITS } from '../limits.ts';
import { type Ask, commandAsks, readAsks } from '../lines/asks.ts';
import { lineId } from '../lines/identity.ts';
import type { Programs } from '../lines/vocabulary.ts';
import type { ExpectRule } from '../settings.ts';
import type { Channel } from '../showing.ts';
import { printerOf } from './source.ts';

/** A showing that knows its source, its asks and the bounds of its window, and has no verdict yet. */
export interface PlacedShowing {
  found: FoundShowing;
  origin: Origin;
  /** The call that printed it. Absent for a hook's. */
  step: Step | undefined;
  line: string;
  text: string;
  channel: Channel;
  source: string;
  /** The source that its line belongs to. It differs from `source` where another verb said "unchanged". */
  lineSource: string;
  /** The source's program, or the hook's event. */
  program: string;
  /** Its place among the parts of its call. */
  part: number;
  asks: Ask[];
  /** The folders that its paths may be relative to. */
  dirs: string[];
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

/** Works out each showing's source and asks, and drops those that were only displayed. */
export function placeShowings(
  { steps, origins, showings }: TimelineDigest,
  programs: Programs,
  rules: ExpectRule[],
): PlacedShowing[] {
  const asksIn = memoised((text) => asksOf(text, programs, rules));
  const idOf = memoised((pair) => lineId(pair.slice(0, pair.indexOf('\n')), pair.slice(pair.indexOf('\n') + 1)));
  const usual = new Map<string, string>();
  const siblings = groupBy(showings, ({ origin }) => origin);
  const printingOf = (found: FoundShowing) => {
    const step = steps[origins[found.origin]?.step ?? -1];
    return step && { found, step, siblings: siblings.get(found.origin) ?? [], asks: asksIn(found.text) };
  };
  const printers = showings.map((found) => {
    const printing = printingOf(found);
    const printer = printing && printerOf(printing);
    if (printer?.certain) usual.set(found.text, printer.part.source);
    return printer;
  });

  const previous = new Map<string, PlacedShowing>();
  const placed: PlacedShowing[] = [];
  for (const [index, found] of showings.entries()) {
    const origin = origins[found.origin] ?? {};
    const printing = printingOf(found);
    const step = printing?.step;
    const first = printers[index];
    const asks = asksIn(found.text);
    const printer = printing && first && !first.certain ? printerOf(printing, usual.get(found.text)) : first;
    const source = printer?.part.source ?? origin.event;
    if (source === undefined) continue;
    const program = printer?.part.program ?? source;
    const cwd = (step ?? steps.slice(found.at, found.at + 2).find(isCall) ?? steps[found.at - 1])?.cwd ?? '.';
    const place = {
      found,
      origin,
      step,
      source,
      program,
      channel: step ? ('verb' as const) : ('hook' as const),
      part: printer?.index ?? 0,
      opens: nextReply(steps, found.at),
    };
    const referred = UNCHANGED.test(found.text) ? previous.get(program) : undefined;
    const dirs = [...new Set([cwd, printer?.part.command.dir ?? cwd])];
    const each = referred
      ? { ...referred, ...place }
      : { ...place, line: idOf(`${source}\n${found.text}`), text: found.text, lineSource: source, asks, dirs };
    previous.set(program, each);
    placed.push(each);
  }
  return placed;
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

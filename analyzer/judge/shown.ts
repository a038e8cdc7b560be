import { firstWhere, memoised } from '../../text/lists.ts';
import { mask } from '../../text/mask.ts';
import type { Channel } from '../analysis.ts';
import type { Sighting } from '../digest/outputs.ts';
import type { Recording } from '../digest/recorder.ts';
import { LIMITS } from '../limits.ts';
import { type Ask, commandAsks, readAsks } from '../lines/asks.ts';
import { lineId } from '../lines/identity.ts';
import type { Programs } from '../lines/vocabulary.ts';
import type { ExpectRule } from '../settings.ts';
import { printerOf } from './source.ts';
import type { Step } from './step.ts';

/** A showing that knows its source, its asks and the bounds of its window, and has no verdict yet. */
export interface Shown {
  sighting: Sighting;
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

/** Works out each sighting's source and asks, and drops those that were only displayed. */
export function shownIn({ steps, sightings }: Recording, programs: Programs, rules: ExpectRule[]): Shown[] {
  const asksIn = memoised((text) => asksOf(text, programs, rules));
  const idOf = memoised((pair) => lineId(pair.slice(0, pair.indexOf('\n')), mask(pair.slice(pair.indexOf('\n') + 1))));
  const usual = new Map<string, string>();
  const printers = sightings.map((sighting) => {
    const { step } = sighting.origin;
    const printer = step && printerOf(sighting, step, asksIn(sighting.text));
    if (printer?.certain) usual.set(sighting.text, printer.part.source);
    return printer;
  });

  const previous = new Map<string, Shown>();
  const shown: Shown[] = [];
  for (const [index, sighting] of sightings.entries()) {
    const { step, event } = sighting.origin;
    const first = printers[index];
    const asks = asksIn(sighting.text);
    const printer = step && first && !first.certain ? printerOf(sighting, step, asks, usual.get(sighting.text)) : first;
    const source = printer?.part.source ?? event;
    if (source === undefined) continue;
    const program = printer?.part.program ?? source;
    const cwd = (step ?? steps.slice(sighting.at, sighting.at + 2).find(isCall) ?? steps[sighting.at - 1])?.cwd ?? '.';
    const place = {
      sighting,
      source,
      program,
      channel: step ? ('verb' as const) : ('hook' as const),
      part: printer?.index ?? 0,
      opens: nextReply(steps, sighting.at),
    };
    const referred = UNCHANGED.test(sighting.text) ? previous.get(program) : undefined;
    const dirs = [...new Set([cwd, printer?.part.command.dir ?? cwd])];
    const each = referred
      ? { ...referred, ...place }
      : { ...place, line: idOf(`${source}\n${sighting.text}`), text: sighting.text, lineSource: source, asks, dirs };
    previous.set(program, each);
    shown.push(each);
  }
  return shown;
}

const isCall = (step: Step) => step.tool !== 'prompt';

/** The calls that went out in the reply during which a line arrived. None for a hook that no tool call fires. */
export function sameReply(steps: Step[], { sighting, channel, source, opens }: Shown): Step[] {
  const reply = steps[sighting.at - 1]?.reply;
  if (channel === 'hook' && !/tool/i.test(source)) return [];
  const near = steps.slice(
    Math.max(0, sighting.at - LIMITS.parallelCalls),
    Math.min(opens, sighting.at + LIMITS.parallelCalls),
  );
  return near.filter((step) => step.reply === reply && isCall(step));
}

import { groupBy } from '../../lib/text/lists.ts';
import { withoutFormat } from '../calls/format-flags.ts';
import type { Invocation } from '../calls/invocation.ts';
import { asProgram, missingArguments } from '../calls/match.ts';
import { isCommonTool } from '../calls/nature.ts';
import { partsOf } from '../digest/step.ts';
import { nameOfAsk } from '../lines/ask-names.ts';
import { patternOf } from '../lines/identity.ts';
import { besideLine } from './beside.ts';
import { BESIDE_FILE, type CallShowing, namesProgramOf, signed, whoSpeaks } from './speaker.ts';

/** The source of a line that any of several programs may have printed. */
export const UNKNOWN_SOURCE = '(unknown)';

export interface Printer {
  /** Program and verb, or as much of them as can be told. */
  source: string;
  program: string;
  /** Each source that it may have been. */
  possible: string[];
  /** The place among the parts of its call of the last part that it may have been, and that part's folder. */
  index: number;
  dir: string;
  /** The place of the first part that it may have been. */
  earliest: number;
  /** The call also displayed somebody else's text. */
  besideText: boolean;
}

/** The source that printed the same line elsewhere, where there was no doubt of it. */
export type Usual = (showing: CallShowing) => string | undefined;

type Clue = (part: Invocation, index: number) => boolean;

/** What speaks for a part, strongest first. */
function cluesTo(showing: CallShowing, parts: Invocation[], usual: string | undefined): Clue[] {
  const { found, asks } = showing;
  const [first, last] = found.stretch ?? [0, Number.POSITIVE_INFINITY];
  const inStretch: Clue = (_, index) => index >= first && index <= last;
  // A host may put standard error before or after all the rest, but never between two dividers.
  const isFenced = first > 0 && last < parts.length - 1;
  return [
    ({ program }) => found.hint || program !== 'git',
    (part) => signed(part, showing),
    (part, index) => isFenced && inStretch(part, index),
    (part) => namesProgramOf(part, asks),
    inStretch,
    ({ command }) => !command.captured,
    ({ program }) => found.hint || !isCommonTool(program),
    ({ source }) => source === usual,
    ({ command }) => !command.piped,
  ];
}

/** What speaks for a part where the order of the lines does not settle it. */
function weakCluesTo({ found, asks }: CallShowing): Clue[] {
  const runs = asks.flatMap((ask) => (ask.kind === 'run' && ask.lead ? [ask.invocation] : []));
  const words = new Set(found.text.toLowerCase().split(/\W+/));
  return [
    // A command does not ask for itself, but it does for its own verb with another flag.
    (part) => !runs.some((ask) => missingArguments(withoutFormat(ask), [part.command.dir], part)?.length === 0),
    ({ source }) => found.hint && runs.some((ask) => ask.source === source),
    ({ verb }) => found.hint && runs.length === 0 && words.has(verb.at(-1) ?? ''),
    ({ program }) => runs.length === 0 && words.has(program),
  ];
}

function narrowed(possible: number[], parts: Invocation[], clues: Clue[]): number[] {
  return clues.reduce((left, clue) => {
    const fitting = left.length > 1 ? left.filter((index) => clue(parts[index] as Invocation, index)) : left;
    return fitting.length > 0 ? fitting : left;
  }, possible);
}

/** A line, with the places of the commands that may have printed it, or the reason why none did. */
interface Choice {
  showing: CallShowing;
  possible: number[];
  reason?: string;
}

/** Lines that ask for the same verb are most likely one template. */
const verbAsked = ({ showing: { asks, found } }: Choice) =>
  asks[0]?.kind === 'run' ? nameOfAsk(asks[0]) : patternOf(found.text);

/** Each marker's command comes after that of the one above it. Only markers that ask for the same verb may share one. */
function putInOrder(markers: Choice[]): void {
  const gaps = markers.map((marker, at) =>
    Number(at > 0 && verbAsked(marker) !== verbAsked(markers[at - 1] as Choice)),
  );
  let floor = 0;
  const forward = markers.map(({ possible }, at) => {
    const later = possible.filter((index) => index >= floor + (gaps[at] ?? 0));
    floor = later[0] ?? floor;
    return later;
  });
  if (forward.some((possible) => possible.length === 0)) return;
  let ceiling = Number.POSITIVE_INFINITY;
  for (const [at, marker] of [...markers.entries()].reverse()) {
    marker.possible = forward[at]?.filter((index) => index <= ceiling) ?? [];
    ceiling = (marker.possible.at(-1) ?? ceiling) - (gaps[at] ?? 0);
  }
}

/** Leaves lines that ask for the same verb with the sources that can have printed them all, where there are any. */
function shareSources(markers: Choice[], parts: Invocation[]): void {
  for (const same of groupBy(markers, verbAsked).values()) {
    const sources = same.map(({ possible }) => new Set(possible.map((index) => parts[index]?.source)));
    const isShared: Clue = ({ source }) => sources.every((each) => each.has(source));
    for (const marker of same) marker.possible = narrowed(marker.possible, parts, [isShared]);
  }
}

const LOOP = /\b(?:for|while|until|xargs)\b/;

/** Where one command and one file share an output, markers of another verb on the file's side are the file's. */
function displayedAmong(markers: Choice[], parts: Invocation[]): Choice[] {
  const [index = 0, other] = new Set(markers.flatMap(({ possible }) => possible));
  if (other !== undefined || markers.length < 2 || LOOP.test(markers[0]?.showing.step.text ?? '')) return [];
  const showsFile = (first: number, last: number) => besideLine(parts, [first, last]).readers?.showFile === true;
  const [before, after] = [showsFile(0, index), showsFile(index, parts.length)];
  if (before === after) return [];
  const farthest = (before ? markers.at(-1) : markers[0]) as Choice;
  return markers.filter((marker) => verbAsked(marker) !== verbAsked(farthest));
}

/** `pnpm reel dev` is `reel dev`, once its line shows that `reel` is a program. */
const behindScript = (part: Invocation, { asks }: CallShowing) =>
  asks.reduce((inner, ask) => (ask.kind === 'run' ? asProgram(inner, ask.invocation.program) : inner), part);

function printerFrom(possible: number[], parts: Invocation[], showing: CallShowing): Printer | undefined {
  const chosen = possible.map((index) => behindScript(parts[index] as Invocation, showing));
  const last = chosen.at(-1);
  if (!last) return undefined;
  const sources = [...new Set(chosen.map(({ source }) => source))];
  const program = chosen.every((part) => part.program === last.program) ? last.program : UNKNOWN_SOURCE;
  const besideText = besideLine(parts, showing.found.stretch ?? [0, parts.length]).readers !== undefined;
  const source = sources.length === 1 ? last.source : program;
  return {
    source,
    program,
    possible: sources,
    index: possible.at(-1) ?? 0,
    dir: last.command.dir,
    earliest: possible[0] ?? 0,
    besideText,
  };
}

/** Who printed each line of one call's output. A string is the reason why nobody did. */
export function printersOf(showings: CallShowing[], usual: Usual): (Printer | string)[] {
  const parts = showings[0] ? partsOf(showings[0].step) : [];
  const choices = showings.map((showing): Choice => {
    const { parts: speakers, reason } = whoSpeaks(showing, usual(showing));
    return { showing, possible: narrowed(speakers, parts, cluesTo(showing, parts, usual(showing))), reason };
  });
  const markers = choices.filter(({ showing, possible }) => !showing.found.hint && possible.length > 0);
  putInOrder(markers);
  shareSources(markers, parts);
  for (const marker of displayedAmong(markers, parts)) marker.possible = [];
  return choices.map(
    ({ showing, possible, reason = BESIDE_FILE }) =>
      printerFrom(narrowed(possible, parts, weakCluesTo(showing)), parts, showing) ?? reason,
  );
}

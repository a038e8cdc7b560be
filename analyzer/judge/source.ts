import type { Invocation } from '../calls/invocation.ts';
import { asProgram, missingArguments } from '../calls/match.ts';
import { isCommonTool } from '../calls/nature.ts';
import { partsOf } from '../digest/step.ts';
import { type CallShowing, isEchoed, mayHavePrinted, namesProgramOf, readersIn, standsOut } from './voices.ts';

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
}

/** The source that printed the same line elsewhere, where there was no doubt of it. */
export type Usual = (showing: CallShowing) => string | undefined;

type Clue = (part: Invocation, index: number) => boolean;

/** `nextline run` and `nextline after` follow a verb's line with a row such as "dev ok". */
const signature = ({ found }: CallShowing) => /^([\w:-]+) (?:ok|FAILED)\b/.exec(found.around.after)?.[1];

/** What speaks for a part, strongest first. */
function cluesTo(showing: CallShowing, parts: Invocation[], usual: string | undefined): Clue[] {
  const { found, asks } = showing;
  const [first, last] = found.stretch ?? [0, Number.POSITIVE_INFINITY];
  const signed = signature(showing);
  const inStretch: Clue = (_, index) => index >= first && index <= last;
  // A host may put standard error before or after all the rest, but never between two dividers.
  const isFenced = first > 0 && last < parts.length - 1;
  return [
    ({ program }) => found.hint || program !== 'git',
    ({ args }) => args.some(({ text }) => text === signed),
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
    (part) => !runs.some((ask) => missingArguments(ask, [part.command.dir], part)?.length === 0),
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

/** The places of the parts that could have printed a line. None when it was only displayed or echoed. */
function candidates(showing: CallShowing, parts: Invocation[], usual: string | undefined) {
  const { found } = showing;
  const readers = readersIn(parts, found.stretch ?? [0, parts.length]);
  const signed = found.among === 'keys' ? undefined : signature(showing);
  const isBelieved = (part: Invocation) =>
    readers.length === 0 ||
    (part.source === usual && !found.among) ||
    part.args.some(({ text }) => text === signed) ||
    standsOut(part, showing, readers);
  const [first, last] = found.stretch ?? [0, parts.length];
  // Standard error may come out of turn, so the stretch rules a part out only where a reader explains the line.
  const inReach = (index: number) => readers.length === 0 || (index >= first && index <= last);
  const possible = isEchoed(showing)
    ? []
    : [...parts.entries()].flatMap(([index, part]) =>
        inReach(index) && mayHavePrinted(part, showing) && isBelieved(part) ? [index] : [],
      );
  return narrowed(possible, parts, cluesTo(showing, parts, usual));
}

/** A command prints one marker, so each marker's command comes after that of the one above it. */
function inOrder(choices: number[][]): number[][] {
  let floor = -1;
  const forward = choices.map((possible) => {
    const later = possible.filter((index) => index > floor);
    floor = later[0] ?? floor;
    return later;
  });
  if (forward.some((possible) => possible.length === 0)) return choices;
  let ceiling = Number.POSITIVE_INFINITY;
  const backward = forward.toReversed().map((possible) => {
    const earlier = possible.filter((index) => index < ceiling);
    ceiling = earlier.at(-1) ?? ceiling;
    return earlier;
  });
  return backward.reverse();
}

const LOOP = /\b(?:for|while|until|xargs)\b/;

/** A command prints one marker. Of several that only it can have printed beside a file, those on the file's side are the file's. */
function displayedAmong<Marker extends { showing: CallShowing; possible: number[] }>(
  markers: Marker[],
  parts: Invocation[],
): Marker[] {
  const [index = 0, other] = new Set(markers.flatMap(({ possible }) => possible));
  if (other !== undefined || markers.length < 2 || LOOP.test(markers[0]?.showing.step.text ?? '')) return [];
  const showsFile = (first: number, last: number) =>
    readersIn(parts, [first, last]).some(({ reads }) => reads.length > 0);
  const [before, after] = [showsFile(0, index), showsFile(index, parts.length)];
  if (before === after) return [];
  return before ? markers.slice(0, -1) : markers.slice(1);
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
  const source = sources.length === 1 ? last.source : program;
  return { source, program, possible: sources, index: possible.at(-1) ?? 0, dir: last.command.dir };
}

/** Who printed each line of one call's output. Undefined stands for text that was only displayed or echoed. */
export function printersOf(showings: CallShowing[], usual: Usual): (Printer | undefined)[] {
  const parts = showings[0] ? partsOf(showings[0].step) : [];
  const choices = showings.map((showing) => ({ showing, possible: candidates(showing, parts, usual(showing)) }));
  const markers = choices.filter(({ showing, possible }) => !showing.found.hint && possible.length > 0);
  const ordered = inOrder(markers.map(({ possible }) => possible));
  for (const [nth, marker] of markers.entries()) marker.possible = ordered[nth] ?? marker.possible;
  for (const marker of displayedAmong(markers, parts)) marker.possible = [];
  return choices.map(({ showing, possible }) =>
    printerFrom(narrowed(possible, parts, weakCluesTo(showing)), parts, showing),
  );
}

// Whether a line in a call's output is a program's own, or text that the call only displayed.
import type { Invocation } from '../calls/invocation.ts';
import { showsContent, showsManual } from '../calls/nature.ts';
import type { FoundShowing, Step } from '../digest/digest.ts';
import { isMcpSearch, partsOf } from '../digest/step.ts';
import type { Ask } from '../lines/asks.ts';
import { ANY_MARKER } from '../lines/marker.ts';

/** A line in the output of a call, with what it asks for. */
export interface CallShowing {
  found: FoundShowing;
  step: Step;
  asks: Ask[];
}

/** Text that stands in the command itself, behind a marker, was echoed by the agent. */
export function isEchoed({ found: { text, hint }, step }: CallShowing): boolean {
  const first = (text.split('\n', 1)[0] ?? '').slice(0, 200);
  const typed = step.text.replace(/\\(?=["'`$])/g, '');
  const echoes = partsOf(step).filter(({ program }) => program === 'echo' || program === 'printf');
  const echoed = echoes.flatMap(({ command }) => command.args.map((arg) => arg.text)).join(' ');
  if (echoed.includes(first) || (typed.includes(first) && (hint || ANY_MARKER.test(typed)))) return true;
  // `echo "next: run $x"` shows a value that the command line does not hold.
  const opening = /^ *([^$%`\\]*)[$%`]/.exec(echoed.split(ANY_MARKER, 2)[1] ?? '')?.[1];
  return opening !== undefined && text.startsWith(opening);
}

export const namesProgramOf = (part: Invocation, asks: Ask[]): boolean =>
  asks.some((ask) => ask.kind === 'run' && ask.invocation.program === part.program);

/** git prints hints, but no marker. Only a repository's hooks do, and these verbs run none. */
const RUNS_NO_HOOK = /^git (?:status|add|rm|mv|stash|restore|reset|fetch|branch|tag|init|config|remote|apply|clean)\b/;

const partsIn = (step: Step, { stretch }: FoundShowing) => partsOf(step).slice(stretch?.[0], stretch && stretch[1] + 1);

/** A result that holds little beside the line is a message, and no document. */
const isBrief = ({ offset, around }: FoundShowing) => offset < 4 && around.after.split('\n').length < 4;

/** What these tools return is about other code, whose functions have the look of tools. */
const FETCHES_DOCUMENTS = /[_-](?:docs?|documentation|web|fetch|scrape|files?|code)(?:$|[_-])/i;

function mayHaveHinted(part: Invocation, { found, step, asks }: CallShowing): boolean {
  const asksFor = (...kinds: Ask['kind'][]) => asks.some(({ kind }) => kinds.includes(kind));
  if (step.tool === 'mcp') {
    const isMessage = step.status === 'failed' || (isBrief(found) && !found.among && !showsContent(part));
    return (
      (asksFor('tool') && !FETCHES_DOCUMENTS.test(part.source)) ||
      isMessage ||
      asks.some((ask) => ask.kind === 'run' && part.program.includes(ask.invocation.program))
    );
  }
  // A help page describes flags, and asks for none.
  const asksForOwn = asksFor('flag', 'skill') || (found.form === 'did-you-mean' && asks.length === 0);
  // People write of a program in this way too, so it is believed only where the program shows nobody's text.
  if (found.form === 'own-command' && showsContent(part) && step.status !== 'failed') return false;
  if (asksFor('run') && namesProgramOf(part, asks)) return true;
  if (found.among) return false;
  if (asksFor('run', 'write', 'read')) return !showsContent(part) || step.status === 'failed' || isBrief(found);
  return asksForOwn && (step.status === 'failed' || !partsIn(step, found).some(showsManual));
}

/** Both streams of a command are thrown away. */
const SILENCED = /(?:(?<!2)> ?\/dev\/null +2>(?:&1| ?\/dev\/null)|&> ?\/dev\/null)$/;

/** Whether a part of the call can have printed the line in its own voice. */
export function mayHavePrinted(part: Invocation, showing: CallShowing): boolean {
  const { found, asks, step } = showing;
  if (SILENCED.test(part.command.text)) return false;
  if (isMcpSearch(step)) {
    const isAtEdge = found.around.after === '' || found.offset === 0;
    const namesTool = asks.some(({ kind }) => kind === 'tool');
    return found.hint && namesTool && isAtEdge && !found.among && !FETCHES_DOCUMENTS.test(part.source);
  }
  if (part.voice === 'mixed') {
    const isError = step.status === 'failed' && found.hint && isBrief(found);
    return isError || (namesProgramOf(part, asks) && !found.among);
  }
  if (part.voice !== 'own') return false;
  if (found.hint) return mayHaveHinted(part, showing);
  // A list of steps that names no command, in an issue or a note, is its author's.
  const isAuthors = found.rows > 1 && asks.length === 0 && showsContent(part);
  return !isAuthors && !RUNS_NO_HOOK.test(part.source);
}

/** The parts between `first` and `last` that put somebody else's text into the output. */
export function readersIn(parts: Invocation[], [first, last]: [number, number]): Invocation[] {
  const written = new Set(parts.flatMap(({ voice, writes }) => (voice === 'own' ? writes : [])));
  return parts.slice(first, last + 1).filter(({ voice, command, effect, reads, args }, at) => {
    if (voice !== 'displays' || command.piped || command.captured || effect === 'edit') return false;
    const next = parts[first + at + 1];
    const feedsProgram = next?.command.piped && next.voice === 'own';
    const showsOwnOutput = reads.length > 0 && reads.every((path) => written.has(path));
    return !feedsProgram && !showsOwnOutput && !args.some(({ text }) => /^--(?:oneline|stat|name-only)$/.test(text));
  });
}

const NO_PROSE = /\.(?:[mc]?[jt]sx?|py|go|rs|rb|java|html|css|svg|xml|json|csv|toml|lock)$/i;

/** Whether a line can be believed to be `part`'s, although these readers share its output. */
export function standsOut(part: Invocation, { found, asks, step }: CallShowing, readers: Invocation[]): boolean {
  if (found.among) return false;
  const showNoProse = readers.every(({ reads }) => reads.length > 0 && reads.every((path) => NO_PROSE.test(path)));
  if (found.hint) return showNoProse && namesProgramOf(part, asks);
  if (part.program === 'git') return false;
  const parts = partsOf(step);
  const ranLast = readers.every((reader) => parts.indexOf(reader) < parts.indexOf(part));
  const ranFirst = readers.every((reader) => parts.indexOf(reader) > parts.indexOf(part));
  const inItsPlace = (ranLast && found.around.after === '') || (ranFirst && found.offset < 4);
  return showNoProse || inItsPlace || namesProgramOf(part, asks);
}

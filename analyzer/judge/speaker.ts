// Who is speaking: whether a line is a program's own, or text that was only displayed.
import type { Invocation } from '../calls/invocation.ts';
import { asProgram } from '../calls/match.ts';
import { isTestRunner, runsTests, showsContent, speaks } from '../calls/nature.ts';
import type { FoundShowing, Step } from '../digest/digest.ts';
import { isMcpSearch, partsOf } from '../digest/step.ts';
import type { Ask } from '../lines/asks.ts';
import { ANY_MARKER, EACH_MARKER } from '../lines/marker.ts';
import type { Within } from '../lines/surrounding.ts';
import { type Beside, besideLine } from './beside.ts';

/** A line in the output of a call, with what it asks for. */
export interface CallShowing {
  found: FoundShowing;
  step: Step;
  asks: Ask[];
}

/** The places of the commands that may have said a line. Where there are none, the reason. */
export interface Speakers {
  parts: number[];
  reason?: string;
}

const WITHIN: Record<Within, string> = {
  diff: 'it stands in a diff',
  test: "it stands in a test's report",
  record: 'it stands in a record of an earlier session',
  keys: 'it is a key of a displayed file',
  fence: 'it stands in a displayed document',
  document: 'it stands in a displayed document',
};
export const BESIDE_FILE = 'the call also displayed text, which may hold it';

const nobody = (reason: string): Speakers => ({ parts: [], reason });

/** Asks the call first, then the ask, and the row's look only where those cannot tell. */
export function whoSpeaks(showing: CallShowing, usual: string | undefined): Speakers {
  const { found, step, asks } = showing;
  const parts = partsOf(step);
  const [first, last] = found.stretch ?? [0, parts.length];
  const beside = besideLine(parts, [first, last]);

  if (isEchoed(showing)) return nobody('the agent typed it itself');
  if (found.within === 'diff') return nobody(WITHIN.diff);
  // Standard error may come out of turn, so the stretch rules a part out only where a reader explains the line.
  const inReach = (index: number) => !beside.readers || (index >= first && index <= last);
  const voices = [...parts.entries()].filter(([index, part]) => inReach(index) && hasVoice(part, showing));
  if (voices.length === 0) return nobody('the call only displayed a file, a screen or an answer');

  const named = voices.filter(([, part]) => namesProgramOf(part, asks));
  const likeliest = (named.length > 0 ? named : voices).map(([, part]) => part);
  if (isInTestReport(showing, likeliest)) return nobody(WITHIN.test);
  const isClaimed = named.some(([index, part]) => !isOnDisplay(part, index, showing, beside));
  const mayHaveSaid = ([, part]: [number, Invocation]) => part.voice === 'own' || namesProgramOf(part, asks);
  if (isClaimed) return { parts: voices.filter(mayHaveSaid).map(([index]) => index) };

  const shown = displayedByLook(found) ?? (named.length > 0 ? WITHIN[found.within ?? 'document'] : undefined);
  if (shown) return nobody(shown);
  const believed = voices.filter(
    ([index, part]) => soundsLike(part, showing, beside) && standsOut(part, index, showing, beside, usual),
  );
  return believed.length > 0 ? { parts: believed.map(([index]) => index) } : nobody(BESIDE_FILE);
}

/** A hook has no call to go by, so for its lines this is all. */
export function displayedByLook({ within, look }: FoundShowing): string | undefined {
  if (within === 'diff' || within === 'record') return WITHIN[within];
  return look && `its row looks like a ${look}`;
}

const fromFirstWord = (text: string) => text.replace(/^(?:\\n|\d{1,2}[.)] |[^\p{L}\d;|&])+/u, '');

/** Text that stands in the command itself, behind a marker, was echoed by the agent. Elsewhere it is a step or its title. */
function isEchoed({ found: { text, hint, usersMarker }, step }: CallShowing): boolean {
  const first = (text.split('\n', 1)[0] ?? '').slice(0, 200);
  const typed = step.text.replace(/\\(?=["'`$])/g, '');
  const echoes = partsOf(step).filter(({ program }) => program === 'echo' || program === 'printf');
  const echoed = echoes.flatMap(({ command }) => command.args.map((arg) => arg.text)).join(' ');
  if ((hint || usersMarker) && (echoed.includes(first) || (hint && typed.includes(first)))) return true;
  const marked = [typed, echoed].flatMap((each) => each.split(EACH_MARKER).slice(1));
  if (marked.some((rest) => fromFirstWord(rest).startsWith(fromFirstWord(first)))) return true;
  // `echo "next: run $x"` shows a value that the command line does not hold.
  const opening = /^ *([^$%`\\]*)[$%`]/.exec(echoed.split(ANY_MARKER, 2)[1] ?? '')?.[1];
  return opening !== undefined && text.startsWith(opening);
}

export const namesProgramOf = (part: Invocation, asks: Ask[]): boolean =>
  asks.some((ask) => ask.kind === 'run' && ask.invocation.program === asProgram(part, ask.invocation.program).program);

/** `nextline run` and `nextline after` follow a verb's line with a row such as "dev ok". */
export function signed({ args }: Invocation, { found: { around, within } }: CallShowing): boolean {
  const verb = within === 'keys' ? undefined : /^([\w:-]+) (?:ok|FAILED)\b/.exec(around.after)?.[1];
  return args.some(({ text }) => text === verb);
}

const opensOutput = ({ offset }: FoundShowing) => offset < 4;
const closesOutput = ({ around }: FoundShowing) => around.after.split('\n').length < 4;
/** A result that holds little beside the line is a message, and no document. */
const isBrief = (found: FoundShowing) => opensOutput(found) && closesOutput(found);
const isError = ({ step, found }: CallShowing) => step.status === 'failed' && found.hint && isBrief(found);

/** Both streams of a command are thrown away. */
const SILENCED = /(?:(?<!2)> ?\/dev\/null +2>(?:&1| ?\/dev\/null)|&> ?\/dev\/null)$/;
/** git prints hints, but no marker. Only a repository's hooks do, and these verbs run none. */
const RUNS_NO_HOOK = /^git (?:status|add|rm|mv|stash|restore|reset|fetch|branch|tag|init|config|remote|apply|clean)\b/;

/** Whether a command can have said anything of its own in that place. */
function hasVoice(part: Invocation, showing: CallShowing): boolean {
  const { found } = showing;
  if (!speaks(part) || SILENCED.test(part.command.text)) return false;
  if (part.voice === 'relays') return isError(showing) || (!found.hint && found.around.after === '');
  return found.hint || !RUNS_NO_HOOK.test(part.source);
}

/** What the program under test prints lies between the runner's first and last words. There a runner only offers its flags. */
function isInTestReport({ found, asks }: CallShowing, speakers: Invocation[]): boolean {
  const isRunners = (ask: Ask) => ask.kind === 'flag' || (ask.kind === 'run' && isTestRunner(ask.invocation.program));
  if (found.hint && asks.length > 0 && asks.every(isRunners)) return false;
  if (found.within === 'test') return true;
  if (!speakers.every(runsTests)) return false;
  if (found.hint) return !opensOutput(found) && !closesOutput(found);
  return found.aboveSummary === true && !speakers.some((part) => namesProgramOf(part, asks));
}

/** Whether a line lies where a command's output must be, since it ran before or after all that displayed text. */
function isInItsPlace(index: number, { found }: CallShowing, { readers }: Beside): boolean {
  if (!readers) return true;
  return (index > readers.last && found.around.after === '') || (index < readers.first && opensOutput(found));
}

/** A program's own documents name it too. A line is theirs where one is displayed, and its rows bear the marks of one. */
function isOnDisplay(part: Invocation, index: number, showing: CallShowing, beside: Beside): boolean {
  const { found, step } = showing;
  const { readers } = beside;
  const isShowing = part.voice !== 'own' || (showsContent(part) && step.status !== 'failed');
  if (!isShowing && !readers) return found.look === 'string of data';
  if (found.look || (isShowing && found.form === 'own-command')) return true;
  if (found.within && (found.within !== 'document' || part.voice !== 'own')) return true;
  if (!readers) return false;
  // git prints no marker itself, so one that names git is no sign of who said it.
  if (!found.hint) return part.program === 'git';
  // Hints are worded as documents are, so one that ends the output is that of a reader that ran last.
  const endsReader = found.around.after === '' && found.offset > 0 && readers.last === partsOf(step).length - 1;
  return (
    (found.within === 'document' && !isInItsPlace(index, showing, beside)) || (endsReader && step.status !== 'failed')
  );
}

/** What these tools return is about other code, whose functions have the look of tools. */
const FETCHES_DOCUMENTS = /[_-](?:docs?|documentation|web|fetch|scrape|files?|code)(?:$|[_-])/i;

function soundsLikeTool(part: Invocation, { found, step, asks }: CallShowing): boolean {
  const namesTool = asks.some(({ kind }) => kind === 'tool') && !FETCHES_DOCUMENTS.test(part.source);
  if (isMcpSearch(step))
    return found.hint && namesTool && !found.within && (found.around.after === '' || found.offset === 0);
  const isMessage = step.status === 'failed' || (isBrief(found) && !found.within && !showsContent(part));
  return (
    namesTool || isMessage || asks.some((ask) => ask.kind === 'run' && part.program.includes(ask.invocation.program))
  );
}

/** Whether a command would say a line that does not name it. */
function soundsLike(part: Invocation, showing: CallShowing, beside: Beside): boolean {
  const { found, step, asks } = showing;
  if (isMcpSearch(step)) return soundsLikeTool(part, showing);
  if (part.voice !== 'own') return isError(showing);
  // A list of steps that names no command, in an issue or a note, is its author's.
  if (!found.hint) return !(found.rows > 1 && asks.length === 0 && showsContent(part));
  if (step.tool === 'mcp') return soundsLikeTool(part, showing);
  if (found.within && found.within !== 'test') return false;
  const asksFor = (...kinds: Ask['kind'][]) => asks.some(({ kind }) => kinds.includes(kind));
  if (asksFor('run', 'write', 'read')) return !showsContent(part) || step.status === 'failed' || isBrief(found);
  // A help page describes flags, and asks for none.
  const isInManual = step.status !== 'failed' && beside.manual;
  return (asksFor('flag', 'skill') || (found.form === 'did-you-mean' && asks.length === 0)) && !isInManual;
}

/** Whether a line that does not name a command can be believed to be its own, although readers share its output. */
function standsOut(
  part: Invocation,
  index: number,
  showing: CallShowing,
  beside: Beside,
  usual: string | undefined,
): boolean {
  const { found } = showing;
  if (!beside.readers || part.voice !== 'own' || signed(part, showing)) return true;
  if (found.within) return false;
  if (part.source === usual) return true;
  if (found.hint || part.program === 'git') return false;
  return !beside.readers.showProse || isInItsPlace(index, showing, beside);
}

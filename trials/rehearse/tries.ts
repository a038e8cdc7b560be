// Tries the commands that a step's lines name, and undoes them, so that the scenario goes on from where it was.
import { UNKNOWN } from '../../analyzer/calls/complaints.ts';
import { quoted } from '../../analyzer/findings/findings.ts';
import type { Ask } from '../../analyzer/lines/asks.ts';
import type { Showing } from '../../analyzer/showing.ts';
import type { StandIn, StepResult, Try } from './stand-in.ts';
import { Stuck } from './stuck.ts';

/** What a program prints in the place of a value that it does not have. */
const NO_VALUE = /[ ="'/](?:undefined|null|NaN|\[object Object\])(?![\w-])/;

/** `isDue` is false for a later step of a line whose earlier ones were not done. */
async function tryCommand(standIn: StandIn, command: string, ask: Ask, line: Showing, isDue: boolean): Promise<Try> {
  const { recording } = standIn;
  const ran = await recording.branch(() => standIn.runAsTold(command));
  const { refusal = '', refused, stranded, failure, timedOut } = ran;
  const as = (result: Try['result'], why: string) => standIn.tried(line, command, result, why);
  const unproven = (why: string) => {
    recording.dropBranch();
    return as('not tried', `${quoted(command, 200)} failed, perhaps ${why}`);
  };
  // Prose does not say whether a flag takes a value, so only a flag that the tool does not know is the line's fault.
  if (ask.kind === 'flag' && (refused || stranded) && !(UNKNOWN.test(refusal) && refusal.includes(ask.flag)))
    return unproven('for want of a value. Give the whole command in an analyze.expect rule.');
  // A server runs until it is stopped.
  if (!refused && timedOut) return as('accepted', 'it ran until it was stopped');
  if (!refused && stranded && !isDue) return unproven('because a step before it was not done.');
  const lacksValue = failure && NO_VALUE.test(command) && new Stuck('dead-end', `${quoted(command, 200)} ${failure}`);
  const stuck = refused ?? stranded ?? lacksValue;
  if (stuck) standIn.fail(stuck, line);
  return stuck
    ? as('failed', stuck.message)
    : as('accepted', failure ? 'it failed, and printed a line to go on with' : '');
}

async function tryAsk(standIn: StandIn, ask: Ask, line: Showing, printer: string, isDue: boolean) {
  try {
    const command = await standIn.commandFor(ask, printer, standIn.programsAfter(printer));
    return command === undefined ? undefined : await tryCommand(standIn, command, ask, line, isDue);
  } catch (error) {
    if (!(error instanceof Stuck)) throw error;
    // An earlier step may be what makes the program.
    const isFault = error.fault === 'rejected' || (error.fault === 'missing-program' && isDue);
    if (isFault) standIn.fail(error, line);
    return standIn.tried(line, ask.text, isFault ? 'failed' : 'not tried', error.message);
  }
}

/** The steps of a line build on each other. Each alternative to the first starts afresh. */
async function tryLine(standIn: StandIn, line: Showing, printer: string): Promise<Try[]> {
  const asks = standIn.asksOf(line, standIn.programsAfter(printer));
  if (!asks.some(({ kind }) => kind === 'run' || kind === 'flag'))
    return [standIn.tried(line, line.text, 'not tried', 'The line names no command.')];
  const alternatives = asks.filter(({ lead }, index) => lead && index > 0);
  const tried: Try[] = [];
  for (const steps of [asks.filter((ask) => !alternatives.includes(ask)), ...alternatives.map((ask) => [ask])]) {
    await standIn.stage.copy.undoing(async () => {
      let isDue = true;
      for (const ask of steps) {
        const attempt = await tryAsk(standIn, ask, line, printer, isDue);
        if (attempt) tried.push(attempt);
        isDue &&= ask.kind === 'read' || attempt?.result === 'accepted';
      }
    });
  }
  return tried;
}

/** `met` holds the lines that this scenario has tried. */
export async function tryLines(standIn: StandIn, { text, showings, conditional }: StepResult, met: Set<string>) {
  const isNew = (line: Showing) => met.size < met.add(`${line.line} ${line.text}`).size;
  const tried: Try[] = [];
  for (const line of showings.filter(isNew)) tried.push(...(await tryLine(standIn, line, text)));
  for (const line of conditional.filter(isNew))
    tried.push(standIn.tried(line, line.text, 'not tried', 'The line holds only in some case.'));
  return tried;
}

import { UNKNOWN } from '../../analyzer/calls/complaints.ts';
import type { Ask } from '../../analyzer/lines/asks.ts';
import type { Showing } from '../../analyzer/showing.ts';
import type { Scenario } from '../../config/rehearse.ts';
import { UserError } from '../../lib/text/user-error.ts';
import { endingOf, hasFailed } from '../failure.ts';
import { assertPermitted, commandFor } from './commands.ts';
import { follow } from './follow.ts';
import type { Deed, RehearsedStep, StandIn } from './stand-in.ts';
import { Stuck } from './stuck.ts';

type Try = NonNullable<RehearsedStep['tried']>[number];

/** Runs a command that a line names, and undoes it, so that the scenario goes on from where it was. */
async function tryCommand(standIn: StandIn, command: string, ask: Ask, line: Showing): Promise<Try> {
  const { stage, recording } = standIn;
  const {
    refusal = '',
    refused,
    stranded,
    timedOut,
  } = await stage.undoing(() => recording.branch(() => standIn.run(command)));
  // Prose does not say whether a flag takes a value, so only a flag that the tool does not know is the line's fault.
  if (ask.kind === 'flag' && (refused || stranded) && !(UNKNOWN.test(refusal) && refusal.includes(ask.flag))) {
    recording.dropBranch();
    const why = `\`${command}\` failed, perhaps for want of a value. Give the whole command in an analyze.expect rule.`;
    return { command: standIn.quote(command), result: 'not tried', why: standIn.quote(why) };
  }
  // A later ask may need the earlier ones done, and a server runs until it is stopped.
  const stuck = refused ?? (ask.lead && !timedOut ? stranded : undefined);
  if (stuck) standIn.fail(stuck, line);
  const result = stuck ? 'failed' : 'accepted';
  return { command: standIn.quote(command), result, why: standIn.quote(stuck?.message ?? '') };
}

async function tryAsk(standIn: StandIn, ask: Ask, line: Showing, printer: string): Promise<Try[]> {
  try {
    const command = commandFor(ask, printer, standIn.rules.placeholders ?? {});
    if (command === undefined) return [];
    assertPermitted(command, standIn.programsAfter(printer), standIn.stage);
    return [await tryCommand(standIn, command, ask, line)];
  } catch (error) {
    if (!(error instanceof Stuck)) throw error;
    const isFault = error.fault === 'rejected';
    if (isFault) standIn.fail(error, line);
    return [{ command: ask.text, result: isFault ? 'failed' : 'not tried', why: error.message }];
  }
}

/** Tries each command that the lines of a step name, once in a scenario. */
async function tryLines(standIn: StandIn, { text, showings }: Deed, met: Set<string>): Promise<Try[]> {
  const tried: Try[] = [];
  for (const line of showings) {
    for (const ask of standIn.asksOf(line, standIn.programsAfter(text))) {
      const key = `${line.line} ${ask.text}`;
      if (!met.has(key)) tried.push(...(await tryAsk(standIn, ask, line, text)));
      met.add(key);
    }
  }
  return tried;
}

/** Runs a scenario's commands in their order, whatever their lines say. */
export async function play(standIn: StandIn, scenario: Scenario, limit: number): Promise<void> {
  const { name, setup, commands } = scenario;
  const ended = setup && (await standIn.stage.shell(setup));
  if (ended && hasFailed(ended)) {
    const failure = standIn.quote(endingOf(ended));
    throw new UserError(`The setup of the scenario ${name} ${failure}\nCorrect it under rehearse.scenarios.`);
  }

  const met = new Set<string>();
  for (const [index, command] of commands.entries()) {
    // The user chose this command. As a prompt it closes the window of the line before, which it was not meant to follow.
    standIn.recording.prompt(command);
    const deed = await standIn.run(command);
    const step = standIn.note(deed);
    // A command that is refused with a line may be there to rehearse that line.
    if (deed.stranded) return standIn.fail(deed.refused ?? deed.stranded);
    step.tried = await tryLines(standIn, deed, met);
    if (scenario.follow && index === commands.length - 1 && standIn.failures.length === 0)
      await follow(standIn, { ...deed, refused: undefined }, index + limit);
  }
  if (standIn.steps.every(({ line }) => line === null)) {
    const message = `No command of the scenario \`${name}\` printed a line. Try --hints or --marker, or start from a state with work to do.`;
    standIn.fail(new Stuck('dead-end', message));
  }
}

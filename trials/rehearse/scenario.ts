import type { Scenario } from '../../config/rehearse.ts';
import { UserError } from '../../lib/text/user-error.ts';
import { hasFailed } from '../failure.ts';
import { failureOf } from './error-words.ts';
import { follow } from './follow.ts';
import type { StandIn } from './stand-in.ts';
import { Stuck } from './stuck.ts';
import { tryLines } from './tries.ts';

/** Runs a scenario's commands in their order, whatever their lines say. */
export async function play(standIn: StandIn, scenario: Scenario, limit: number): Promise<void> {
  const { name, setup, commands } = scenario;
  const ended = setup && (await standIn.stage.shell(setup));
  if (ended && hasFailed(ended)) {
    const failure = failureOf(ended, standIn.clean);
    throw new UserError(`The setup of the scenario ${name} ${failure}\nCorrect it under rehearse.scenarios.`);
  }

  const met = new Set<string>();
  for (const [index, command] of commands.entries()) {
    // The user chose this command. As a prompt it closes the window of the line before, which it was not meant to follow.
    standIn.recording.prompt(command);
    const result = await standIn.run(command);
    const step = standIn.note(result);
    // A command that is refused with a line may be there to rehearse that line.
    if (result.stranded) {
      const advised = new Stuck('dead-end', `${result.stranded.message}. If it is meant to fail, add "|| true" to it.`);
      return standIn.fail(result.refused ?? advised);
    }
    step.tried = await tryLines(standIn, result, met);
    if (scenario.follow && index === commands.length - 1 && standIn.failures.length === 0)
      await follow(standIn, { ...result, refused: undefined }, index + limit);
  }
  if (standIn.steps.every(({ lines }) => lines.length === 0)) {
    const message = `No command of the scenario \`${name}\` printed a line. Try ${standIn.recording.settings.hints ? '' : '--hints or '}--marker, or start from a state with work to do.`;
    standIn.fail(new Stuck('dead-end', message));
  }
}

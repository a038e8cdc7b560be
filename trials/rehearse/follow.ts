import { type Ask, commandAsks, readAsks } from '../../analyzer/lines/asks.ts';
import { compileMarker, findLines } from '../../analyzer/lines/find.ts';
import type { Config } from '../../config/schema.ts';
import { listOf } from '../../config/settings.ts';
import { type Deed, type StandIn, Stuck } from './stand-in.ts';

export interface RehearsedStep {
  did: string;
  /** The line that it printed. */
  line: string | null;
}

const LOOP = 3;

/** An `expect` rule of the config replaces what is read from a line. */
function asksOf(line: string, config: Config, programs: ReadonlySet<string>): Ask[] {
  for (const rule of config.analyze?.expect ?? []) {
    const groups = new RegExp(rule.line).exec(line);
    if (groups) return commandAsks(rule.command.replace(/\$(\d)/g, (_, index) => groups[Number(index)] ?? ''));
  }
  // Of alternatives, and of the items of a list, one is enough.
  return readAsks(line, programs).filter((ask, index) => index === 0 || !ask.lead);
}

/** Follows the lines from a first command to the end. It throws `Stuck` if there is none. */
export function follow(standIn: StandIn, first: string, config: Config, limit: number, steps: RehearsedStep[]): void {
  const { programs } = standIn;
  const options = {
    programs,
    hints: config.analyze?.hints,
    markers: listOf(config.analyze?.marker ?? []).map(compileMarker),
  };
  const visits = new Map<string, number>();
  let line = '';
  let printer = first;
  let pending: Ask[] = [];

  /** Whether the deed printed a line. */
  const take = (act: () => Deed): boolean => {
    if (steps.length >= limit) {
      if (steps.filter((step) => step.line === line).length >= LOOP)
        throw new Stuck('loop', `After ${limit} steps, "${line}" still comes back.`);
      throw new Stuck(
        'step-limit',
        `There is still a line after ${limit} steps. Raise rehearse.steps if the flow is that long.`,
      );
    }
    const { text, output, failure } = act();
    const found = findLines(output, options).at(-1)?.text;
    steps.push({ did: text, line: found ?? null });
    if (found === undefined) {
      if (failure) throw new Stuck('dead-end', `\`${text}\` printed no line to go on with, and ${failure}`);
      return false;
    }
    // Times differ from run to run, and are no sign of progress.
    const visit = `${text}\n${output.replace(/\d[\d.]* ?m?s\b|\d+:\d\d[\d:.]*/g, '')}`;
    visits.set(visit, (visits.get(visit) ?? 0) + 1);
    if (visits.get(visit) === LOOP)
      throw new Stuck(
        'loop',
        `\`${text}\` printed "${found}" ${LOOP} times, though the stand-in did it each time. Make the line depend on what is already done.`,
      );
    if (!/^unchanged\b/i.test(found)) line = found;
    printer = text;
    pending = asksOf(line, config, programs);
    if (pending.length === 0)
      throw new Stuck(
        'dead-end',
        `"${line}" names nothing to run, write or read. Start it with a command or a file, or add an analyze.expect rule.`,
      );
    return true;
  };

  take(() => standIn.run(first));
  for (let ask = pending.shift(); ask; ask = pending.shift()) {
    const current = ask;
    if (take(() => standIn.do(current, line)) || pending.length > 0) continue;
    // Writing a file prints nothing, so the stand-in asks again, as an agent would.
    const resume = config.rehearse?.resume ?? (ask.kind === 'run' ? undefined : printer);
    if (resume) take(() => standIn.run(resume));
  }
}

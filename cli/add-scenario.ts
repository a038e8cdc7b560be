// From a few of a tool's commands to a gate: the scenario, its snapshot and, if asked, the workflow.
import { existsSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { type Document, isSeq, parseDocument } from 'yaml';
import { CONFIG_NAME, findConfig } from '../config/find.ts';
import { loadConfig } from '../config/load.ts';
import type { Scenario } from '../config/rehearse.ts';
import type { Config } from '../config/schema.ts';
import { folderName } from '../config/trial.ts';
import { replace } from '../hooks/install/install.ts';
import { readText } from '../lib/files/encoding.ts';
import { inAnyCase } from '../lib/text/nearest.ts';
import { UserError } from '../lib/text/user-error.ts';
import { terminalGate } from '../reports/gate/terminal.ts';
import { blocks, Screen } from '../reports/terminal/screen.ts';
import { type Rehearsal, rehearseWith } from '../trials/rehearse/rehearse.ts';
import { addWorkflow } from './github/workflow.ts';
import { interruptible } from './interrupt.ts';
import type { Io } from './io.ts';
import { openRehearsalGate, withRehearser } from './rehearse.ts';
import { stepsText } from './rehearse-text.ts';
import { lookOf } from './writing.ts';

interface Flags {
  name?: string;
  setup?: string;
  hints?: boolean;
  marker?: string[];
  workflow?: boolean;
}

function nameFor(given: string | undefined, { rehearse }: Config): string {
  const taken = (rehearse?.scenarios ?? []).map(({ name }) => name);
  if (given === undefined) {
    const names = Array.from({ length: taken.length + 1 }, (_, at) => (at === 0 ? 'main' : `scenario-${at + 1}`));
    return names.find((name) => !inAnyCase(name, taken)) as string;
  }
  if (inAnyCase(given, taken)) throw new UserError(`There is a scenario named ${given} already. Give another --name.`);
  const fault = folderName.safeParse(given).error?.issues[0];
  if (fault) throw new UserError(`--name ${fault.message}.`);
  return given;
}

/** The config's comments, keys and line endings stay. */
function withScenario(text: string, config: Config, scenario: Scenario, { hints, marker = [] }: Flags): string {
  const document: Document = parseDocument(text);
  const set = (section: string, key: string, value: unknown) => {
    if (!document.get(section)) document.set(section, document.createNode({}));
    document.setIn([section, key], document.createNode(value));
  };
  if (hints) set('analyze', 'hints', true);
  if (marker.length > 0) set('analyze', 'marker', [...new Set([config.analyze?.marker ?? [], marker].flat())]);
  const scenarios = document.getIn(['rehearse', 'scenarios']);
  if (isSeq(scenarios)) scenarios.add(document.createNode(scenario));
  else set('rehearse', 'scenarios', [...(config.rehearse?.scenarios ?? []), scenario]);
  const written = document.toString({ lineWidth: 0, flowCollectionPadding: /[[{] \S/.test(text) });
  return text.includes('\r\n') ? written.replace(/\r?\n/g, '\r\n') : written;
}

/** A step has no tries where its own command failed. */
const isWorthKeeping = ({ steps }: Rehearsal) =>
  steps.every(({ tried }) => tried) && steps.some(({ lines }) => lines.length > 0);

/** A tool that is no bin of package.json is found only once the config names it. */
function remedyFor({ message, steps }: Rehearsal): string {
  const program = steps.at(-1)?.did.split(' ')[0] ?? '';
  if (!/^[\w-]+$/.test(program) || !new RegExp(`${program}: (?:command )?not found`).test(message)) return '';
  return `\nIf ${program} is your own tool, say in ${CONFIG_NAME} how it is run, such as:\n  tools: { ${program}: [python3 ${program}.py] }`;
}

export async function addScenarioCommand(commands: string[], flags: Flags, io: Io): Promise<void> {
  if (commands.length > 1 && commands.every((command) => !/\s/.test(command)))
    throw new UserError(`Put each command in quotes, as in: nextline add-scenario 'mytool init' 'mytool status'`);
  if (commands.some((command) => !command.trim())) throw new UserError('One of the commands is empty. Leave it out.');
  const cwd = realpathSync(io.cwd());
  const file = findConfig(cwd) ?? join(cwd, CONFIG_NAME);
  const config = existsSync(file) ? loadConfig(file) : {};
  const earlier = existsSync(file) ? readText(file) : undefined;
  const scenario = { name: nameFor(flags.name, config), setup: flags.setup || undefined, commands };
  const only = [scenario.name];
  let isKept = false;

  const record = async (reading: Flags, signal: AbortSignal): Promise<Rehearsal | undefined> => {
    const options = { cwd, env: io.env, scenarios: only, signal };
    replace(file, withScenario(earlier ?? '', config, scenario, reading));
    return withRehearser(options, io, async (rehearser) => {
      const hold = await openRehearsalGate(rehearser, undefined, { scenario: only, updateSnapshot: true }, io);
      const played = await rehearseWith(rehearser, options);
      const unfit = played.find((each) => !isWorthKeeping(each));
      if (unfit) return unfit;
      io.stdout.write(`${blocks(played.map(stepsText))}\n`);
      const { checked } = await hold(played);
      isKept = true;
      io.stderr.write(`Wrote ${relative(cwd, file)}\n`);
      if (reading.hints && !flags.hints)
        io.stderr.write(
          'No command printed a line marked "next", so analyze.hints is on: advice in other words counts.\n',
        );
      if (flags.workflow) addWorkflow(dirname(file), io);
      io.stdout.write(terminalGate(checked, new Screen(lookOf(io))));
      return undefined;
    });
  };

  await interruptible(io, async (signal) => {
    try {
      let unfit = await record(flags, signal);
      const hasNoLine = unfit?.steps.every(({ lines }) => lines.length === 0);
      // In a config that is in use, hints would change what its other commands measure.
      if (hasNoLine && !flags.hints && earlier === undefined) unfit = await record({ ...flags, hints: true }, signal);
      if (unfit) throw new UserError(`${unfit.message}${remedyFor(unfit)}\nNothing was written.`);
    } finally {
      if (!isKept && earlier === undefined) rmSync(file, { force: true });
      else if (!isKept && earlier !== undefined) replace(file, earlier);
    }
  });
}

import { accessSync, constants, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { MINUTE } from '../config/duration.ts';
import { attempt } from '../hooks/state/store.ts';
import { readText } from '../lib/files/encoding.ts';
import { isObject, type JsonObject, parseJson } from '../lib/files/json.ts';
import { UserError } from '../lib/text/user-error.ts';
import type { Ending } from '../vendors/ending.ts';
import type { Launch, Probe } from '../vendors/launcher.ts';
import { ENDINGS } from '../vendors/registry.ts';
import type { Tokens } from '../vendors/timeline.ts';
import { endingOf, endOf } from './failure.ts';
import type { Agent, Plan, Slot } from './plan.ts';
import type { CommandOptions, Ended, Scratch } from './scratch.ts';
import { type RunFiles, sessionFiles, TRANSCRIPT } from './session-files.ts';

type BuiltIn = Exclude<Agent, { run: string }>;

export interface AgentRun {
  ended: Ended;
  files: RunFiles;
  /** Why the run says nothing about the task, if it does not. */
  breakdown: string | undefined;
  billed?: Tokens | undefined;
  /** The agent's own environment, which can hold its login. */
  env: NodeJS.ProcessEnv;
}

const MAX_MEGABYTES = 256;

const rowsIn = (text: string): JsonObject[] => text.split('\n').map(parseJson).filter(isObject);

export function requireInstalled({ agent, root }: Plan, env: NodeJS.ProcessEnv): void {
  if ('run' in agent) return;
  const { program, install } = agent.launcher;
  const folders = [join(root, 'node_modules', '.bin'), ...(env.PATH ?? '').split(delimiter)];
  if (!folders.some((folder) => attempt(() => accessSync(join(folder, program), constants.X_OK) ?? true)))
    throw new UserError(`trial.agent is ${agent.name}, but ${program} is not on the PATH. Install it: ${install}`);
}

/** How a built-in agent is started for a variant. It writes nothing. */
export function startOf(
  agent: BuiltIn,
  { model }: Slot['variant'],
  place: Pick<Launch, 'folder' | 'top' | 'aside' | 'env'>,
) {
  const { launcher, allow, personal } = agent;
  const launch: Launch = { ...place, home: place.env.HOME || homedir(), model, allow, personal };
  const { args, env, files = {} } = launcher.start(launch);
  return { launch, command: [launcher.program, ...args, ...agent.args], env, files };
}

async function ask(program: string, probe: Probe, launch: Launch, scratch: Scratch, options: CommandOptions) {
  const answerIn = (file: string) => probe.answer(rowsIn(attempt(() => readText(file)) ?? ''), launch);
  const requests = probe.requests(launch).map((request) => `${JSON.stringify(request)}\n`);
  const exchange = {
    input: requests.join(''),
    timeout: MINUTE,
    until: (file: string) => answerIn(file) !== undefined,
  };
  const ended = await scratch.run([program, ...probe.args(launch)], { ...options, ...exchange });
  return { ended, answer: answerIn(ended.stdout) };
}

type Output = Pick<Ended, 'stdout' | 'stderr'>;

const isTooLong = ({ stdout }: Output) => statSync(stdout).size > MAX_MEGABYTES * 2 ** 20;

function endingIn(agent: Agent, text: string, lastWords = ''): Ending {
  const rows = rowsIn(text);
  // A command of the user's often wraps one of the known agents, and hides its exit code.
  const readers = Object.entries(ENDINGS).filter(([name]) => 'run' in agent || agent.name === name);
  return readers.map(([, read]) => read(rows, lastWords)).find(Boolean) ?? {};
}

function outageIn(agent: Agent, output: Output): string | undefined {
  const complainedLast = statSync(output.stderr).mtimeMs >= statSync(output.stdout).mtimeMs;
  if (isTooLong(output)) return undefined;
  return endingIn(agent, readText(output.stdout), complainedLast ? endOf(output.stderr) : '').outage;
}

function breakdownOf(ended: Ended, { outage, exhausted, breakdown }: Ending): string | undefined {
  if (ended.timedOut) return outage && `the time ran out while the agent waited for its service: ${outage}`;
  if (exhausted) return undefined;
  if (breakdown) return `the agent broke down: ${breakdown}`;
  return ended.exit === 0 ? undefined : `the agent ${endingOf(ended)}`;
}

/** Runs the agent's command, and collects what it leaves. */
async function attend(agent: Agent, command: string[], scratch: Scratch, options: CommandOptions): Promise<AgentRun> {
  const [since, { env }] = [Date.now(), options];
  let outage: string | undefined;
  const atLimit = (output: Output) => {
    outage = attempt(() => outageIn(agent, output));
  };
  const ended = await scratch.run(command, { ...options, atLimit });
  if (isTooLong(ended))
    return { ended, env, files: new Map(), breakdown: `the agent printed more than ${MAX_MEGABYTES} MB` };
  const printed = readText(ended.stdout);
  const ending = endingIn(agent, printed);
  const own = 'name' in agent && ending.session ? sessionFiles(agent, ending.session, since, env) : undefined;
  const billed = ending.billed ?? endingIn(agent, own?.get(TRANSCRIPT) ?? '').billed;
  const breakdown = breakdownOf(ended, { ...ending, outage });
  return { ended, env, files: own ?? new Map([[TRANSCRIPT, printed]]), breakdown, billed };
}

/** `top` is that of the copy. */
export async function runAgent(
  agent: Agent,
  slot: Slot,
  top: string,
  scratch: Scratch,
  outer: CommandOptions,
): Promise<AgentRun> {
  if ('run' in agent) return attend(agent, ['sh', '-c', agent.run], scratch, outer);
  const start = startOf(agent, slot.variant, { folder: outer.cwd, top, aside: scratch.folder, env: outer.env });
  for (const [path, text] of Object.entries(start.files)) writeFileSync(path, text);
  const env = { ...outer.env, ...start.env, ...slot.variant.env };
  const options = { ...outer, env };
  const { program, probe } = agent.launcher;
  const asked = probe && (await ask(program, probe, start.launch, scratch, options));
  if (asked && !asked.answer)
    return {
      ended: asked.ended,
      env,
      files: new Map(),
      breakdown: `asking ${program} for its hooks ${endingOf(asked.ended)}`,
    };
  const command = [...start.command, ...(asked?.answer ?? [])];
  return attend(agent, command, scratch, { ...options, input: slot.task.prompt });
}

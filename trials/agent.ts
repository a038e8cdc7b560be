import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { MINUTE } from '../config/duration.ts';
import { attempt } from '../hooks/state/store.ts';
import { readText } from '../lib/files/encoding.ts';
import { isObject, type JsonObject, parseJson } from '../lib/files/json.ts';
import { UserError } from '../lib/text/user-error.ts';
import type { Launch, Probe } from '../vendors/launcher.ts';
import { LAUNCHERS } from '../vendors/registry.ts';
import { endingOf } from './failure.ts';
import type { Agent, Plan, Slot } from './plan.ts';
import type { CommandOptions, Ended, Scratch } from './scratch.ts';
import { type RunFiles, sessionFiles, TRANSCRIPT } from './session-files.ts';

type BuiltIn = Exclude<Agent, { run: string }>;

export interface AgentRun {
  ended: Ended;
  files: RunFiles;
  /** Why the run says nothing about the task, if it does not. */
  breakdown: string | undefined;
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

export const commandOf = ({ launcher, args }: BuiltIn, launch: Launch): string[] => [
  launcher.program,
  ...launcher.args(launch),
  ...args,
];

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

function outcomeOf(agent: Agent, ended: Ended, since: number, env: NodeJS.ProcessEnv): AgentRun {
  if (statSync(ended.stdout).size > MAX_MEGABYTES * 2 ** 20)
    return { ended, files: new Map(), breakdown: `the agent printed more than ${MAX_MEGABYTES} MB` };
  const printed = readText(ended.stdout);
  const rows = rowsIn(printed);
  // A command of the user's often wraps one of the known agents, and hides its exit code.
  const launchers = 'run' in agent ? Object.values(LAUNCHERS) : [agent.launcher];
  const ending = launchers.map((launcher) => launcher.ending(rows)).find(({ session }) => session);
  const own = 'name' in agent && ending?.session ? sessionFiles(agent, ending.session, since, env) : undefined;
  const files = own ?? new Map([[TRANSCRIPT, printed]]);
  if (ended.timedOut || ending?.exhausted) return { ended, files, breakdown: undefined };
  if (ending?.breakdown) return { ended, files, breakdown: `the agent broke down: ${ending.breakdown}` };
  return { ended, files, breakdown: ended.exit === 0 ? undefined : `the agent ${endingOf(ended)}` };
}

export async function runAgent(agent: Agent, slot: Slot, scratch: Scratch, options: CommandOptions): Promise<AgentRun> {
  const since = Date.now();
  if ('run' in agent) return outcomeOf(agent, await scratch.shell(agent.run, options), since, options.env);
  const { program, probe } = agent.launcher;
  const launch = { folder: options.cwd, model: slot.variant.model, allow: agent.allow };
  const asked = probe && (await ask(program, probe, launch, scratch, options));
  if (asked && !asked.answer)
    return {
      ended: asked.ended,
      files: new Map(),
      breakdown: `asking ${program} for its hooks ${endingOf(asked.ended)}`,
    };
  const command = [...commandOf(agent, launch), ...(asked?.answer ?? [])];
  return outcomeOf(agent, await scratch.run(command, { ...options, input: slot.task.prompt }), since, options.env);
}

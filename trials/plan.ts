// From the config to the list of runs. All that can be wrong with a trial is found here, before any money is spent.
import { MEASURE_NAMES, type MeasureName, type RunName } from '../analyzer/trial/result.ts';
import { runLabel } from '../analyzer/trial/wording.ts';
import { milliseconds } from '../config/duration.ts';
import type { Config } from '../config/schema.ts';
import { type TaskConfig, type TrialConfig, tokenCount } from '../config/trial.ts';
import { git } from '../hooks/git.ts';
import { inAnyCase, nearest } from '../lib/text/nearest.ts';
import { UserError } from '../lib/text/user-error.ts';
import type { Launcher } from '../vendors/launcher.ts';
import { LAUNCHERS } from '../vendors/registry.ts';
import { fingerprintOf, projectState } from './fingerprint.ts';

export type Agent =
  { name: string; launcher: Launcher; allow: string[]; args: string[]; personal: boolean } | { run: string };

type Task = TaskConfig & { fingerprint: string };

interface Variant {
  name: string;
  commit: string | undefined;
  setup: string | undefined;
  env: Record<string, string>;
  model: string | undefined;
  fingerprint: string;
}

export interface Plan {
  root: string;
  agent: Agent;
  agentFingerprint: string;
  /** Stands for the project's files as they are now. Null outside git. */
  state: string | null;
  tasks: Task[];
  /** The first is the control. */
  variants: Variant[];
  runs: number;
  timeout: number;
  budget: number | undefined;
  measure: MeasureName;
}

export interface Slot {
  variant: Variant;
  task: Task;
  run: number;
}

export interface Shard {
  /** From 1. */
  index: number;
  of: number;
}

type Fail = (key: string, fix: string) => never;

function oneOf<Name extends string>(given: string, known: readonly Name[], key: string, fail: Fail, or = ''): Name {
  const likely = nearest(given, known);
  const guess = likely ? ` Did you mean "${likely}"?` : '';
  return inAnyCase(given, known) ?? fail(key, `needs one of ${known.join(', ')}${or}.${guess}`);
}

function agentOf(trial: TrialConfig, fail: Fail): Agent {
  const { agent, allow = [], args = [], personal = false } = trial;
  if (typeof agent !== 'string') {
    for (const key of ['allow', 'args', 'personal'] as const)
      if (trial[key]) fail(key, 'has no effect on an agent with `run`. Remove it, and put it in that command.');
    return agent;
  }
  const names = Object.keys(LAUNCHERS) as (keyof typeof LAUNCHERS)[];
  const name = oneOf(agent, names, 'agent', fail, ', or { run: <command> }');
  const launcher = LAUNCHERS[name];
  const mode = launcher.modes && allow.length > 0 && oneOf(allow.join(), launcher.modes, 'allow', fail);
  if (allow.some((entry) => entry.startsWith('-'))) fail('allow', 'names tools, not flags. Put a flag in trial.args.');
  return { name, launcher, allow: mode ? [mode] : allow, args, personal };
}

function measureOf({ measure, tasks }: TrialConfig, fail: Fail): MeasureName {
  const checked = tasks.some(({ check }) => check);
  const name = oneOf(measure ?? (checked ? 'success' : 'compliance'), MEASURE_NAMES, 'measure', fail);
  if (name === 'success' && !checked) fail('measure', 'is success, but no task has a check. Give a task one.');
  return name;
}

function variantsOf(trial: TrialConfig, root: string, fail: Fail): Variant[] {
  return Object.entries(trial.variants).map(([name, given]) => {
    const { ref, setup, model = trial.model } = given ?? {};
    const commit = ref && git(root, ['rev-parse', '--verify', '-q', '--end-of-options', `${ref}^{commit}`]);
    if (ref && !commit) fail(`variants.${name}.ref`, `git knows no commit "${ref}" here. Fetch it, or mend the name.`);
    const entries = Object.entries(given?.env ?? {}).map(([key, value]) => [key, String(value)]);
    const fingerprint = fingerprintOf(root, [commit, model, entries.sort()], [setup]);
    return { name, commit, setup, model, env: Object.fromEntries(entries), fingerprint };
  });
}

/** `file` is the config's path, for messages. */
export function planOf(config: Config, file: string, root: string): Plan {
  const { trial } = config;
  if (!trial)
    throw new UserError(
      `${file} has no "trial" key. Add one with an agent, tasks and variants: nextline trial --help shows an example.`,
    );
  const fail: Fail = (key, fix) => {
    throw new UserError(`${file}: trial.${key}: ${fix}`);
  };
  const agent = agentOf(trial, fail);
  const timeout = milliseconds(trial.timeout ?? '15m') || fail('timeout', 'needs more than no time, such as 10m.');
  const { allow, args, personal } = trial;
  const manner = [trial.agent, allow, args, timeout, ...(personal ? ['personal'] : [])];
  return {
    root,
    agent,
    agentFingerprint: fingerprintOf(root, manner, 'run' in agent ? [agent.run] : []),
    state: projectState(root, config),
    tasks: trial.tasks.map((task) => ({
      ...task,
      fingerprint: fingerprintOf(root, task.prompt, [task.setup, task.check]),
    })),
    variants: variantsOf(trial, root, fail),
    runs: trial.runs ?? 8,
    timeout,
    budget: tokenCount(trial.budget ?? ''),
    measure: measureOf(trial, fail),
  };
}

/**
 * The runs in order. Each task goes through all variants before the next starts, and they take turns to go first, so
 * that a slow hour or a warm cache favours none. A shard takes whole rounds, so that no machine favours one either.
 */
export function slotsOf({ tasks, variants, runs }: Plan, shard: Shard = { index: 1, of: 1 }): Slot[] {
  const rounds = Array.from({ length: runs }, (_, run) =>
    tasks.map((task, at) => {
      const first = (run + at) % variants.length;
      const order = [...variants.slice(first), ...variants.slice(0, first)];
      return order.map((variant) => ({ variant, task, run: run + 1 }));
    }),
  );
  return rounds.flat().flatMap((round, at) => (at % shard.of === shard.index - 1 ? round : []));
}

export const nameOf = ({ variant, task, run }: Slot): RunName => ({ variant: variant.name, task: task.name, run });

export const labelOf = (slot: Slot): string => runLabel(nameOf(slot));

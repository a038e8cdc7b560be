// What a trial says before and while it runs. It goes to standard error, which leaves standard output to the report.
import { createInterface } from 'node:readline';
import type { RunName } from '../analyzer/trial/result.ts';
import { amount, runLabel } from '../analyzer/trial/wording.ts';
import { MINUTE } from '../config/duration.ts';
import { shellWord } from '../lib/shell/quote.ts';
import { mask } from '../lib/text/mask.ts';
import { plural, printable } from '../lib/text/printable.ts';
import { UserError } from '../lib/text/user-error.ts';
import { startOf } from '../trials/agent.ts';
import type { RunEnd, RunOptions } from '../trials/conduct.ts';
import type { Plan } from '../trials/plan.ts';
import type { Trial, TrialStanding } from '../trials/trial.ts';
import type { Io } from './io.ts';

export const tell = (io: Io, text: string): void => void io.stderr.write(`${mask(printable(text))}\n`);

function permissions({ agent }: Plan): string {
  if ('run' in agent) return 'The command has all your rights.';
  if (agent.allow.length > 0) return `Beyond the project's settings, the agent may use: ${agent.allow.join(', ')}.`;
  const example = JSON.stringify(agent.launcher.allowExample);
  return `trial.allow names nothing, so the agent may be refused every edit and command. Add, for example: allow: ${example}`;
}

function whose({ agent }: Plan): string[] {
  if ('run' in agent) return [];
  if (agent.personal) return ['Your own hooks, plugins, servers and instructions take part (trial.personal).'];
  const { out, in: kept } = agent.launcher.personal;
  return [`Your own ${out} stay out, unless trial.personal is true.`, `Your ${kept} take part.`];
}

export function announcement({ plan, folder }: Trial, { finished, toStart, notes }: TrialStanding): string[] {
  const { agent, tasks, variants, runs, budget, timeout } = plan;
  const design = `${plural(tasks.length, 'task')} x ${plural(variants.length, 'variant')} x ${plural(runs, 'run')}`;
  const limit = budget ? `No run starts after ${amount(budget)} tokens.` : 'There is no limit on tokens (--budget).';
  return [
    `${plural(toStart.length, 'run')} of ${'run' in agent ? `\`${agent.run}\`` : agent.name} to start (${design}; ${finished} finished).`,
    `Each spends your money, for up to ${timeout < MINUTE ? `${amount(timeout / 1000)} s` : `${amount(timeout / MINUTE)} min`}. ${limit}`,
    'Each has a copy of the project, with its hooks trusted. A copy is no sandbox.',
    permissions(plan),
    ...whose(plan),
    `The runs are kept in ${folder}.`,
    ...notes,
  ];
}

/** For a dry run: how each variant's agent is started, and the runs in their order. */
export function listing({ agent, variants, root }: Plan, toStart: RunName[], env: NodeJS.ProcessEnv): string[] {
  const commands =
    'run' in agent
      ? []
      : variants.map((variant) => {
          const { command } = startOf(agent, variant, { folder: root, top: root, aside: '<temporary>', env });
          return `${variant.name}: ${command.map((word) => shellWord(word.replaceAll(root, '<copy>'))).join(' ')}`;
        });
  return [...commands, ...toStart.map((run) => `  ${runLabel(run)}`)];
}

export async function confirm(count: number, io: Io): Promise<void> {
  const runs = plural(count, 'run');
  if (!('isTTY' in io.stdin && io.stdin.isTTY))
    throw new UserError(`There is no terminal to ask at, so nothing was started. Add --yes to start ${runs}.`);
  io.stderr.write(`Start ${runs}? [y/N] `);
  const lines = createInterface({ input: io.stdin, terminal: false });
  const { value = '' } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (!/^\s*y(?:es)?\s*$/i.test(value)) throw new UserError('Nothing was started. Answer y, or add --yes.');
}

function endingOf(run: RunEnd): string {
  if ('reason' in run) return `lost: ${run.reason}`;
  const { succeeded, timedOut, seconds } = run;
  const word = succeeded === null ? 'finished' : succeeded ? 'succeeded' : 'failed';
  return `${word} ${timedOut ? 'at the time limit' : `in ${amount(seconds)} s`}`;
}

export function progress(total: number, { budget }: Plan, io: Io): RunOptions {
  let ended = 0;
  return {
    onStart: (run) => io.stderr.isTTY && tell(io, `${runLabel(run)} started`),
    onEnd(run, spent) {
      const tokens = spent > 0 ? ` (${amount(spent)}${budget ? ` of ${amount(budget)}` : ''} tokens so far)` : '';
      tell(io, `[${++ended}/${total}] ${runLabel(run)} ${endingOf(run)}${tokens}`);
    },
  };
}

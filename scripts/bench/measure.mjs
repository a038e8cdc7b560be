import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const scratch = (name) => inProject(`scripts/bench/.corpus/${name}`);
export const nextline = (...args) => [process.execPath, inProject('dist/nextline.cjs'), ...args];

/** Runs a whole process in a clean environment, since extra CA certificates alone can triple Node's start. */
function execute({ argv: [program, ...args], cwd, env, input, prints, prepare }) {
  prepare?.();
  const start = performance.now();
  const result = spawnSync(program, args, {
    cwd,
    input: input?.(),
    env: { PATH: process.env.PATH, HOME: inProject('scripts/bench/.corpus'), ...env },
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - start) / 1000;
  // A command that failed, or did not do its work, would look fast.
  if (result.status !== 0 || (prints && !prints.test(result.stdout.subarray(0, 10_000).toString()))) {
    throw new Error(
      `${program} ${args.join(' ')} went wrong: ${result.error ?? ''}${result.stderr}${result.stdout?.subarray(0, 300)}`,
    );
  }
  return { seconds, megabytes: Number(result.output[3]) / 1000 };
}

/** The median seconds of each command. They take turns, so that a slow spell of the machine hits all alike. */
export function medians(commands, rounds) {
  const entries = Object.entries(commands);
  const [, ...timed] = Array.from({ length: rounds + 1 }, () => entries.map(([, command]) => execute(command).seconds));
  const median = (at) => timed.map((round) => round[at]).sort((a, b) => a - b)[rounds >> 1];
  return Object.fromEntries(entries.map(([name], at) => [name, median(at)]));
}

/** One run of a Node command, with its peak memory. */
export function withMemory({ argv: [node, ...args], ...command }) {
  return execute({ ...command, argv: [node, '--require', inProject('scripts/bench/peak-memory.cjs'), ...args] });
}

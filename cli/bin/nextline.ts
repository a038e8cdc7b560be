import { join } from 'node:path';
import { readInput } from '../descriptors.ts';
import { loadCompiled, runMain } from './compiled.ts';

const args = process.argv.slice(2);
const [command, first = ''] = args;
const agent = (use: string) => loadCompiled<typeof import('../agent.ts')>(join(__dirname, 'agent.cjs'), use);
const isWord = (word: string) => !word.startsWith('-');

/** Reads `after <verb> [name]` with flags that are each followed by their value. */
function afterArguments() {
  const [, , second = '-'] = args;
  const name = isWord(second) ? second : undefined;
  const flags: Record<string, string> = {};
  for (let at = name === undefined ? 2 : 3; at < args.length; at += 2) {
    const [flag = '', value] = args.slice(at);
    if (!['--exit', '--next', '--why'].includes(flag) || value === undefined) return undefined;
    flags[flag.slice(2)] = value;
  }
  return { name, flags };
}

const closing = command === 'after' && isWord(first) && afterArguments();

// `hook`, `run` and `after` are on an agent's path at every step, so they have a small bundle of their own.
// They write synchronously, and need not wait for Node to tidy up. Any other spelling goes to the full parser.
if (command === 'hook' && isWord(first)) {
  const input = readInput();
  // Each event runs other code. A wrong guess at it only costs time.
  const event = /event_name": ?"([A-Za-z]{1,30})"/.exec(input.toString('latin1'))?.[1];
  agent(event ?? command).hook(first, input);
  process.exit();
} else if (command === 'run' && first && isWord(first)) {
  const { run } = agent(command);
  void run(first, args.slice(2)).then(() => process.exit());
} else if (closing) {
  agent('after').after(first, closing.name, closing.flags);
  process.exit();
} else runMain(args);

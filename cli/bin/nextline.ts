import { join } from 'node:path';
import { loadCompiled, runMain } from './compiled.ts';

const args = process.argv.slice(2);
const [command, first = ''] = args;
const agent = () => loadCompiled<typeof import('../agent.ts')>(join(__dirname, 'agent.cjs'));
const isWord = (word: string) => !word.startsWith('-');

// `hook`, `run` and `after` are on an agent's path at every step, so they have a small bundle of their own.
// They write synchronously, and need not wait for Node to tidy up. Any other spelling goes to the full parser.
if (command === 'hook' && isWord(first)) {
  agent().hook(first);
  process.exit();
} else if (command === 'run' && first && isWord(first)) {
  const { run } = agent();
  void run(first, args.slice(2)).then(() => process.exit());
} else if (
  command === 'after' &&
  args.at(-2) === '--exit' &&
  [4, 5].includes(args.length) &&
  args.slice(0, -2).every(isWord)
) {
  agent().after(first, args.slice(2, -2)[0], args.at(-1));
  process.exit();
} else runMain(args);

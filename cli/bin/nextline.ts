import { join } from 'node:path';
import { loadCompiled, runMain } from './compiled.ts';

const args = process.argv.slice(2);
const [command, first = ''] = args;
const agent = () => loadCompiled<typeof import('../agent.ts')>(join(__dirname, 'agent.cjs'));

// `hook` and `run` are on an agent's path at every step, so they have a small bundle of their own.
// They write synchronously, and need not wait for Node to tidy up.
if (command === 'hook' && !first.startsWith('-')) {
  agent().hook(first);
  process.exit();
} else if (command === 'run' && /^[^-]/.test(first)) {
  const { run } = agent();
  void run(first, args.slice(2)).then(() => process.exit());
} else runMain(args);

import { join } from 'node:path';
import { loadCompiled } from './compiled.ts';

const args = process.argv.slice(2);
const [command, first = ''] = args;
const agent = () => loadCompiled<typeof import('../agent.ts')>(join(__dirname, 'agent.cjs'));

// `hook` and `run` are on an agent's path at every step, so they go without commander and the ES module loader.
// They write synchronously, and need not wait for Node to tidy up.
if (command === 'hook' && !first.startsWith('-')) {
  agent().hook(first);
  process.exit();
} else if (command === 'run' && /^[^-]/.test(first)) {
  const { run } = agent();
  void run(first, args.slice(2)).then(() => process.exit());
} else void import('../main.ts').then(({ main }) => main(args));

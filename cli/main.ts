import { causeOf } from '../lib/text/user-error.ts';
import { runCli } from './program.ts';

export async function main(args: string[]): Promise<void> {
  // A reader such as `head` may close the pipe early. That is its choice, and no error.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') process.exit();
    process.stderr.write(`nextline: Cannot write the output: ${causeOf(error)}. Send it somewhere else.\n`);
    process.exit(2);
  });
  // Where progress cannot be shown, the work goes on: a trial's runs are paid for.
  process.stderr.on('error', () => {});
  await runCli(args, process);
}

import { runCli } from './program.ts';

export async function main(args: string[]): Promise<void> {
  // A reader such as `head` may close the pipe early. That is its choice, and no error.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
    process.exit();
  });
  await runCli(args, process);
}

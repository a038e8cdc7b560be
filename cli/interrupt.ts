import { setMaxListeners } from 'node:events';
import { constants } from 'node:os';
import { SIGNALS } from '../lib/process/signals.ts';
import type { Io } from './io.ts';

/**
 * Turns Ctrl-C and its like into an abort of `work`, which then ends its processes and removes its copies before this
 * process exits. Pressing it again does not cut that short. The exit code is what a shell gives for the signal.
 */
export async function interruptible(io: Io, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  // Each run under way listens, and --jobs may be more than Node's warning allows.
  setMaxListeners(0, signal);
  let received: NodeJS.Signals | undefined;
  const interrupt = (name: NodeJS.Signals) => {
    if (!received) io.stderr.write('Stopping, and clearing up.\n');
    received ??= name;
    stopping.abort();
  };
  // Ctrl-C also ends a `tee` or a `head` that reads the progress, and a hang-up takes the terminal away.
  const ignore = () => {};
  process.stderr.on('error', ignore);
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    await work(signal);
  } catch (error) {
    if (error !== signal.reason) throw error;
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
    process.stderr.off('error', ignore);
  }
  if (received) io.exitCode = 128 + constants.signals[received];
}

import { exitCodeOf, signalGroup, startProcess } from '../../lib/process/process.ts';
import { SIGNALS } from '../../lib/process/signals.ts';
import { causeOf, UserError } from '../../lib/text/user-error.ts';

export interface Sink {
  /** False when its reader has gone. */
  write(chunk: string | Uint8Array): boolean;
}

export interface Terminal {
  stdout: Sink & { isTTY?: boolean };
  stderr: Sink;
  /** A person's terminal is attached, and sends Ctrl-C to the verb itself. */
  interactive: boolean;
}

export interface Exit {
  code: number;
  /** It was told to stop, so its failure is nothing to fix. */
  interrupted: boolean;
}

/** A server that the verb started may keep the pipes open for ever. */
const DRAIN_MS = 200;

/** Runs a shell command, passes on all its output and any signal, and leaves the output at the start of a row. */
export function execute(command: string, cwd: string, env: NodeJS.ProcessEnv, terminal: Terminal): Promise<Exit> {
  const { stdout, stderr, interactive } = terminal;
  let interrupted = false;
  const forward = (signal: NodeJS.Signals) => {
    interrupted = true;
    if (!interactive) signalGroup(child.pid, signal);
    else if (signal !== 'SIGINT' && signal !== 'SIGQUIT') child.kill(signal);
  };
  // Before the verb starts, so that no signal can end this process and leave the verb running.
  for (const signal of SIGNALS) process.on(signal, forward);

  const output = stdout.isTTY ? 'inherit' : 'pipe';
  // In a group of its own, one signal reaches all that the shell started. But it would lose the terminal there.
  const child = startProcess('sh', ['-c', command], {
    cwd,
    env,
    stdio: ['inherit', output, output],
    detached: !interactive,
  });
  const midRow = new Set<Sink>();
  const pass = (chunk: Buffer, sink: Sink) => {
    if (chunk.at(-1) === 0x0a) midRow.delete(sink);
    else midRow.add(sink);
    return sink.write(chunk);
  };
  // When a reader such as `head` leaves, the verb's own pipe closes too, as it would without us in between.
  child.stdout?.on('data', (chunk: Buffer) => pass(chunk, stdout) || child.stdout?.destroy());
  child.stderr?.on('data', (chunk: Buffer) => pass(chunk, stderr) || child.stderr?.destroy());

  return new Promise<Exit>((resolve, reject) => {
    child.on('error', (error) =>
      reject(new UserError(`Cannot start sh: ${causeOf(error)}. Verbs need a POSIX shell.`)),
    );
    child.on('exit', (code, signal) => {
      const finish = () => {
        clearTimeout(timer);
        child.stdout?.destroy();
        child.stderr?.destroy();
        resolve({ code: exitCodeOf(code, signal), interrupted });
      };
      const timer = setTimeout(() => setImmediate(finish), DRAIN_MS);
      child.on('close', finish);
    });
  }).finally(() => {
    for (const signal of SIGNALS) process.off(signal, forward);
    for (const sink of midRow) sink.write('\n');
  });
}

// The process I/O of the commands that agents wait for.

import { respond } from '../hooks/respond.ts';
import { attempt } from '../hooks/state/store.ts';
import { afterVerb } from '../hooks/verbs/after.ts';
import { runVerb } from '../hooks/verbs/run.ts';
import { textOf } from '../lib/files/encoding.ts';
import { tty } from '../lib/files/on-demand.ts';
import { mask } from '../lib/text/mask.ts';
import { printable } from '../lib/text/printable.ts';
import { causeOf, UserError } from '../lib/text/user-error.ts';
import { HOST_NAMES, HOSTS, isHostName } from '../vendors/registry.ts';
import { sinkFor } from './descriptors.ts';

const complain = (error: unknown) => sinkFor(2).write(`nextline: ${mask(printable(causeOf(error)))}\n`);

/** A hook starts where the agent is, and the agent may have removed that folder. */
const ownFolder = () => attempt(() => process.cwd()) ?? '/';

/** Always exits with 0: to a host, other codes mean a refusal or an error to show. */
export function hook(host: string, input: Buffer): void {
  try {
    if (isHostName(host)) sinkFor(1).write(respond(host, textOf(input), ownFolder(), complain));
    else complain(`unknown host "${host}". The hosts are: ${HOST_NAMES.join(', ')}.`);
  } catch (error) {
    complain(error);
    const notice = `nextline met a fault in its own code, so its hooks and doors did nothing. ${mask(printable(causeOf(error)))}`;
    if (isHostName(host)) sinkFor(1).write(`${JSON.stringify(HOSTS[host].write('', { notice }))}\n`);
  }
}

export async function run(verb: string, words: string[]): Promise<void> {
  try {
    const { isatty } = tty();
    const terminal = { stdout: { ...sinkFor(1), isTTY: isatty(1) }, stderr: sinkFor(2), interactive: isatty(0) };
    process.exitCode = await runVerb(verb, words, process.cwd(), process.env, terminal);
  } catch (error) {
    complain(error);
    process.exitCode = 2;
  }
}

export interface AfterFlags {
  exit?: string | undefined;
  next?: string | undefined;
  why?: string | undefined;
}

export function after(verb: string, name: string | undefined, { exit, next, why }: AfterFlags): void {
  try {
    if (!verb || !/^-?\d+$/.test(exit ?? ''))
      throw new UserError('after needs a verb and its exit code, as in: nextline after build --exit $?');
    afterVerb({ verb, name, exit: Number(exit), next, why, stdout: sinkFor(1) });
  } catch (error) {
    complain(error);
    process.exitCode = 2;
  }
}

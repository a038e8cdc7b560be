import { copyFileSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, join, relative, resolve } from 'node:path';
import { CONFIG_NAME, findConfig } from '../../config/find.ts';
import { loadConfig } from '../../config/load.ts';
import { NO_AGENT } from '../../hooks/calling-agent.ts';
import { STATE_FOLDER } from '../../hooks/checkout.ts';
import { replace, rootFor } from '../../hooks/install/install.ts';
import { NESTED } from '../../hooks/programs.ts';
import { attempt, prepare } from '../../hooks/state/store.ts';
import { rowText } from '../../hooks/state/trace.ts';
import { shellWord } from '../../shell/quote.ts';
import { oneLine, plural } from '../../text/printable.ts';
import { TIMELINE_VERSION, type TimelineHeader } from '../../vendors/timeline.ts';
import { copyProject } from './copy.ts';
import { follow, type RehearsedStep } from './follow.ts';
import { type Fault, StandIn, Stuck } from './stand-in.ts';

export interface RehearsalOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** The words of the first command, or one word that is a whole command line. */
  command: string[];
  /** The script that `nextline` stands for in the copy. */
  bin: string;
  config?: string | undefined;
  out?: string | undefined;
  steps?: number | undefined;
  keep?: boolean | undefined;
}

export interface Rehearsal {
  outcome: 'finished' | Fault;
  message: string;
  steps: RehearsedStep[];
  transcript: string;
  /** The copy of the project, if it was kept. */
  copy: string | null;
}

export function rehearse(options: RehearsalOptions): Rehearsal {
  const { command, env } = options;
  const cwd = realpathSync(options.cwd);
  const root = rootFor(cwd);
  const configFile = options.config ? resolve(cwd, options.config) : findConfig(cwd);
  const config = configFile ? loadConfig(configFile) : {};
  const first = command.length === 1 ? (command[0] ?? '') : command.map(shellWord).join(' ');
  const transcript = options.out ? resolve(cwd, options.out) : join(root, STATE_FOLDER, 'rehearsals', 'last.jsonl');

  const { scratch, copy } = copyProject(root);
  try {
    if (configFile) {
      rmSync(join(copy, CONFIG_NAME), { force: true });
      copyFileSync(configFile, join(copy, CONFIG_NAME));
    }
    const shim = join(scratch, 'bin', 'nextline');
    mkdirSync(dirname(shim));
    writeFileSync(shim, `#!/bin/sh\nexec ${shellWord(process.execPath)} ${shellWord(options.bin)} "$@"\n`, {
      mode: 0o755,
    });
    const PATH = [dirname(shim), join(copy, 'node_modules', '.bin'), env.PATH].join(delimiter);
    const standInEnv = { ...NO_AGENT, [NESTED]: undefined, PATH };
    const standIn = new StandIn(copy, join(copy, relative(root, cwd)), config.rehearse ?? {}, standInEnv, first);

    const steps: RehearsedStep[] = [];
    let ending: Pick<Rehearsal, 'outcome' | 'message'>;
    try {
      follow(standIn, first, config, options.steps ?? config.rehearse?.steps ?? 50, steps);
      if (steps.length === 1)
        throw new Stuck(
          'dead-end',
          `\`${first}\` printed no line, so nothing was rehearsed. Start from a state with work to do.`,
        );
      ending = { outcome: 'finished', message: `No line is left after ${plural(steps.length, 'step')}.` };
    } catch (error) {
      if (!(error instanceof Stuck)) throw error;
      ending = { outcome: error.fault, message: error.message };
    }

    const header: TimelineHeader = { type: 'timeline', version: TIMELINE_VERSION, host: 'rehearsal', rehearsal: true };
    const rows = [JSON.stringify(header), ...standIn.rows.map(rowText)].join('\n');
    if (!options.out) attempt(() => prepare(transcript));
    // The copy's path is new on each run, and would keep two rehearsals from being compared.
    replace(transcript, `${rows.replaceAll(copy, `/${basename(copy)}`)}\n`);
    return { ...ending, steps, transcript, copy: options.keep ? copy : null };
  } finally {
    if (!options.keep) rmSync(scratch, { recursive: true, force: true });
  }
}

export function rehearsalText({ outcome, message, steps, transcript, copy }: Rehearsal, cwd: string): string {
  const rows = steps.flatMap(({ did, line }, index) => [
    `${String(index + 1).padStart(3)}  ${oneLine(did)}`,
    ...(line === null ? [] : [`     -> ${oneLine(line)}`]),
  ]);
  const near = relative(cwd, transcript);
  return [
    ...rows,
    '',
    outcome === 'finished' ? `Finished. ${message}` : `FAILED (${outcome.replace('-', ' ')}): ${message}`,
    `The transcript is ${near.startsWith('..') ? transcript : near}. Its compliance is 100% by construction.`,
    ...(copy ? [`The copy is kept in ${copy}.`] : []),
  ].join('\n');
}

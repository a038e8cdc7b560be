import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import { CONFIG_NAME } from '../../config/find.ts';
import { settingsOf } from '../../config/settings.ts';
import { readText } from '../../lib/files/encoding.ts';
import { runProgram } from '../../lib/process/process.ts';
import { causeOf } from '../../lib/text/user-error.ts';
import { object, string } from '../../vendors/fields.ts';
import type { Installed, Payload } from '../../vendors/host.ts';
import { matcherFaults } from '../../vendors/protocol.ts';
import { HOST_NAMES, HOSTS, type HostName } from '../../vendors/registry.ts';
import { readBoard } from '../board/board.ts';
import { checkoutAt } from '../checkout.ts';
import { sectionOf } from '../handlers/orientation.ts';
import { cliOf, openProject, type Project } from '../project.ts';
import { attempt, writeState } from '../state/store.ts';
import { hookEntry, wasInstalled } from './command.ts';
import { openSettings, rootFor } from './install.ts';
import { newerEventsFor } from './newer-events.ts';

export interface Diagnosis {
  subject: string;
  /** Each with its fix. */
  faults: string[];
  /** What works, and could work better. */
  notes?: string[];
}

const PROBE = 'the doctor was here';

/** What npx has put on PATH is not there for a hook or an agent. */
const agentPath = (env: NodeJS.ProcessEnv) => ({
  PATH: (env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => !(env.npm_command && folder.endsWith(join('node_modules', '.bin'))))
    .join(delimiter),
});

const IS_WINDOWS = process.platform === 'win32';

/** A hook's command as this machine's host would start it. */
function startOf({ command, hook }: Installed, host: HostName): [program: string, args: string[]] {
  const own = string(hook[HOSTS[host].install.windowsKey ?? '']);
  return IS_WINDOWS ? ['powershell', ['-NoProfile', '-Command', own || command]] : ['sh', ['-c', command]];
}

/**
 * Sends a hook a prompt and a guarded command from a made-up project, so that no state of the real one is touched.
 * Each event runs other code, so one may work where the other does not.
 */
function answers(installed: Installed, host: HostName, root: string, env: NodeJS.ProcessEnv): boolean {
  const cwd = mkdtempSync(join(tmpdir(), 'nextline-doctor-'));
  try {
    const stage = `{ name: probe, done: { exists: nothing }, next: ${PROBE} }`;
    writeFileSync(
      join(cwd, CONFIG_NAME),
      `stages: [${stage}]\ndoors: { rules: [{ command: probe, instead: ${PROBE} }] }\n`,
    );
    // Run from an agent's shell, the probe must not be taken for a part of that session.
    const options = { cwd: root, env: { ...agentPath(env), [HOSTS[host].startVariable ?? '']: undefined } };
    const ask = (payload: Payload) =>
      runProgram(...startOf(installed, host), { ...options, input: JSON.stringify(payload) });
    return HOSTS[host].install.probes(cwd).every((payload) => ask(payload).stdout.includes(PROBE));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

function otherSettings(file: string): Payload {
  return object(parse(attempt(() => readText(file)) ?? ''));
}

function hostFaults(here: string, host: HostName, env: NodeJS.ProcessEnv): string[] | undefined {
  const { events, obstacles, readsMainTree } = HOSTS[host].install;
  const root = readsMainTree ? dirname(checkoutAt(here).shared) : here;
  const { file, settings, flaw } = openSettings(root, host);
  const installed = settings.installed();
  if (installed.length === 0) {
    const stranded = root !== here && openSettings(here, host).settings.installed().length > 0;
    return stranded ? [`In a worktree it reads ${file}, which has no hooks. Install them there.`] : undefined;
  }
  if (flaw) return [flaw];
  const missing = events.filter((event) => !installed.some((hook) => hook.event === event));
  const installation = {
    root,
    settings: settings.value,
    installed,
    env: { HOME: homedir(), ...env },
    read: otherSettings,
  };
  const distinct = [...new Map(installed.map((hook) => [hook.command, hook])).values()];
  return [
    ...(missing.length > 0
      ? [`There is no hook for ${missing.join(', ')}. Run \`nextline init --host ${host}\`.`]
      : []),
    ...matcherFaults(installation),
    ...(distinct.every((hook) => answers(hook, host, here, env))
      ? []
      : ['The hook gave no answer: it finds no nextline, or that crashes. Install it in this project or globally.']),
    ...obstacles(installation),
  ];
}

function hostNotes(root: string, host: HostName, env: NodeJS.ProcessEnv): string[] {
  const installedIn = (file?: string) => openSettings(root, host, file).settings.installed();
  const installed = installedIn();
  const isOld = ({ command, event }: Installed) => wasInstalled(command) && command !== hookEntry(host, event).command;
  const newer = installed.length > 0 ? newerEventsFor(root, host, env) : undefined;
  const hasNewer = (event: string) => [...installed, ...installedIn(newer?.file)].some((hook) => hook.event === event);
  return [
    installed.some(isOld) && "The hooks are an earlier release's, which fail on Windows and hide a crash.",
    newer?.events.every(hasNewer) === false && "The doors do not see a skill's own commands on this machine.",
  ].flatMap((note) => (note ? `${note} Run \`nextline init --host ${host}\`.` : []));
}

function projectFaults(project: Project, env: NodeJS.ProcessEnv): string[] {
  const { config, root } = project;
  const [program = ''] = cliOf(project).split(' ');
  const lookUp: [string, string[]] = IS_WINDOWS ? ['where', [program]] : ['sh', ['-c', 'command -v "$0"', program]];
  const board = readBoard(project);
  const files = [...Object.values(config.documents ?? {}), settingsOf(config.prStandard)?.template];
  for (const folder of [project.local, project.shared]) writeState(join(folder, 'cache', 'doctor.json'), {});
  return [
    ...(runProgram(...lookUp, { cwd: root, env: agentPath(env) }).failure
      ? [
          `An agent's shell will not find ${program}. Install it globally, or set "cli: npx nextline" and use that in your lines.`,
        ]
      : []),
    ...files.flatMap((file) =>
      file && !existsSync(resolve(root, file)) ? [`${file} does not exist. Write it, or correct its path.`] : [],
    ),
    ...(settingsOf(config.orientation)?.sections ?? [])
      .filter((each) => sectionOf(project, each) === undefined)
      .map(
        ({ file, section }) =>
          `${section ? `"${section}" in ` : ''}${file} is not found. Correct it under orientation.`,
      ),
    ...board.notes,
    ...board.gaps.flatMap((gap) =>
      gap.check === 'read' && gap.state === 'waiting' ? [`The board lacks its ${gap.item}: ${gap.text}`] : [],
    ),
  ];
}

/** Checks the config, and runs the hooks of each host that has any. */
export function diagnose(cwd: string, env: NodeJS.ProcessEnv, only?: HostName[]): Diagnosis[] {
  const examine = (subject: string, faultsOf: () => string[] | undefined): Diagnosis[] => {
    try {
      const faults = faultsOf();
      return faults ? [{ subject, faults }] : [];
    } catch (error) {
      return [{ subject, faults: [causeOf(error)] }];
    }
  };
  const none = (host: string) => [`No hooks are installed. Run \`nextline init --host ${host}\`.`];
  const hosts = (only ?? HOST_NAMES).flatMap((host) =>
    examine(HOSTS[host].title, () => hostFaults(rootFor(cwd), host, env) ?? (only && none(host))).map((diagnosis) => ({
      ...diagnosis,
      notes: attempt(() => hostNotes(rootFor(cwd), host, env)) ?? [],
    })),
  );
  return [
    ...examine(CONFIG_NAME, () => projectFaults(openProject(cwd), env)),
    ...(hosts.length > 0 ? hosts : [{ subject: 'hooks', faults: none(`<${HOST_NAMES.join('|')}>`) }]),
  ];
}

export const diagnosisText = (diagnoses: Diagnosis[]): string =>
  diagnoses
    .flatMap(({ subject, faults, notes = [] }) => [
      ...(faults.length > 0 ? faults.map((fault) => `wrong  ${subject}: ${fault}`) : [`ok     ${subject}`]),
      ...notes.map((note) => `note   ${subject}: ${note}`),
    ])
    .join('\n');

import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import { CONFIG_NAME } from '../../config/find.ts';
import { settingsOf } from '../../config/settings.ts';
import { readText } from '../../lib/files/encoding.ts';
import { runProgram } from '../../lib/process/process.ts';
import { causeOf } from '../../lib/text/user-error.ts';
import { object } from '../../vendors/fields.ts';
import type { Payload } from '../../vendors/host.ts';
import { matcherFaults } from '../../vendors/protocol.ts';
import { HOST_NAMES, HOSTS, type HostName } from '../../vendors/registry.ts';
import { readBoard } from '../board/board.ts';
import { checkoutAt } from '../checkout.ts';
import { sectionOf } from '../handlers/orientation.ts';
import { cliOf, openProject, type Project } from '../project.ts';
import { attempt, writeState } from '../state/store.ts';
import { openSettings, rootFor } from './install.ts';

export interface Diagnosis {
  subject: string;
  /** Each with its fix. */
  faults: string[];
}

const PROBE = 'the doctor was here';

/** What npx has put on PATH is not there for a hook or an agent. */
const agentPath = (env: NodeJS.ProcessEnv) => ({
  PATH: (env.PATH ?? '')
    .split(':')
    .filter((folder) => !(env.npm_command && folder.endsWith('node_modules/.bin')))
    .join(':'),
});

/** Sends an installed command a prompt from a made-up project, so that no state of the real one is touched. */
function answers(command: string, host: HostName, root: string, env: NodeJS.ProcessEnv): boolean {
  const cwd = mkdtempSync(join(tmpdir(), 'nextline-doctor-'));
  try {
    writeFileSync(join(cwd, CONFIG_NAME), `stages: [{ name: probe, done: { exists: nothing }, next: ${PROBE} }]\n`);
    // Run from an agent's shell, the probe must not be taken for a part of that session.
    const unset = { [HOSTS[host].startVariable ?? '']: undefined };
    const input = JSON.stringify(HOSTS[host].install.prompt(cwd));
    return runProgram('sh', ['-c', command], {
      cwd: root,
      input,
      env: { ...agentPath(env), ...unset },
    }).stdout.includes(PROBE);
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
  const installation = { root, settings: settings.value, installed, env, read: otherSettings };
  const commands = [...new Set(installed.map(({ command }) => command))];
  return [
    ...(missing.length > 0
      ? [`There is no hook for ${missing.join(', ')}. Run \`nextline init --host ${host}\`.`]
      : []),
    ...matcherFaults(installation),
    ...(commands.every((command) => answers(command, host, here, env))
      ? []
      : ['The hook gave no answer, so it finds no nextline. Install it in this project or globally.']),
    ...obstacles(installation),
  ];
}

function projectFaults(project: Project, env: NodeJS.ProcessEnv): string[] {
  const { config, root } = project;
  const [program = ''] = cliOf(project).split(' ');
  const board = readBoard(project);
  const files = [...Object.values(config.documents ?? {}), settingsOf(config.prStandard)?.template];
  for (const folder of [project.local, project.shared]) writeState(join(folder, 'cache', 'doctor.json'), {});
  return [
    ...(runProgram('sh', ['-c', 'command -v "$0"', program], { cwd: root, env: agentPath(env) }).failure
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
    examine(HOSTS[host].title, () => hostFaults(rootFor(cwd), host, env) ?? (only && none(host))),
  );
  return [
    ...examine(CONFIG_NAME, () => projectFaults(openProject(cwd), env)),
    ...(hosts.length > 0 ? hosts : [{ subject: 'hooks', faults: none(`<${HOST_NAMES.join('|')}>`) }]),
  ];
}

export const diagnosisText = (diagnoses: Diagnosis[]): string =>
  diagnoses
    .flatMap(({ subject, faults }) =>
      faults.length > 0 ? faults.map((fault) => `wrong  ${subject}: ${fault}`) : [`ok     ${subject}`],
    )
    .join('\n');

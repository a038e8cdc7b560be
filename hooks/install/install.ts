import { isUtf8 } from 'node:buffer';
import { chmodSync, existsSync, readdirSync, readFileSync, realpathSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CONFIG_NAME, findConfig } from '../../config/find.ts';
import { writeAtomically } from '../../lib/files/atomic.ts';
import { readIfPresent } from '../../lib/files/if-present.ts';
import { causeOf, UserError } from '../../lib/text/user-error.ts';
import type { Liberty } from '../../vendors/host.ts';
import { HOSTS, type HostName } from '../../vendors/registry.ts';
import { topOf } from '../checkout.ts';
import { hasGivenLines } from '../flow/given.ts';
import { starterFor, starterForOwnStep } from '../starter.ts';
import { hookEntry, wasInstalled } from './command.ts';
import { keepUncommitted, newerEventsFor } from './newer-events.ts';
import { Settings } from './settings.ts';

/** What a settings file starts from. Its blank line tells uninstall that the file was ours. */
const BLANK = '{\n}\n\n';
const MARK: [Liberty, number] = ['byte order mark', 1];

/** The project's folder: where its config is, or else where one would go. */
export function rootFor(cwd: string): string {
  const config = findConfig(cwd);
  return config ? dirname(config) : (topOf(cwd) ?? cwd);
}

export interface SettingsFile {
  file: string;
  settings: Settings;
  /** Why the host cannot read the file, if it cannot. */
  flaw: string | undefined;
  /** Writes the settings back if they changed, and says whether they did. */
  save(): boolean;
}

export function openSettings(root: string, host: HostName, path = HOSTS[host].install.file): SettingsFile {
  const file = join(root, path);
  let bytes = Buffer.alloc(0);
  try {
    if (existsSync(file)) bytes = readFileSync(file);
  } catch (error) {
    throw new UserError(`Cannot read ${file}: ${causeOf(error)}. Check the path and its permissions.`);
  }
  const whole = bytes.toString();
  if (!isUtf8(bytes) || bytes.includes(0))
    throw new UserError(`${file} is not UTF-8, so ${HOSTS[host].title} cannot read it either. Save it as UTF-8.`);
  const bom = whole.startsWith('\ufeff') ? '\ufeff' : '';
  const original = whole.trim() ? whole.slice(bom.length) : BLANK;
  const settings = new Settings(file, original);
  const save = () => {
    if (settings.text === original) return false;
    // A link, and what lies behind one, was the user's before it held our hooks.
    if (settings.text === BLANK && realpathSync(file) === join(realpathSync(root), path)) {
      rmSync(file);
      if (readdirSync(dirname(file)).length === 0) rmdirSync(dirname(file));
    } else replace(file, bom + settings.text);
    return true;
  };
  const { title, install } = HOSTS[host];
  const taken: [Liberty, number][] = [...settings.liberties(), ...(bom && whole.trim() ? [MARK] : [])];
  const [liberty, line] = taken.find(([each]) => !install.accepts.includes(each)) ?? [];
  const flaw = liberty && `${file}:${line}: ${title} throws away settings that have a ${liberty}. Remove it.`;
  return { file, settings, flaw, save };
}

/** Keeps a link a link, and a private file private. */
export function replace(file: string, text: string): void {
  try {
    const [target, mode] = existsSync(file) ? [realpathSync(file), statSync(file).mode] : [file];
    writeAtomically(target, text);
    if (mode) chmodSync(target, mode);
  } catch (error) {
    throw new UserError(`Cannot write ${file}: ${causeOf(error)}. Check the folder and its permissions.`);
  }
}

/** How to call the copy that is installed in `dir` or above it, if there is one. */
function localCli(dir: string): string | undefined {
  if (existsSync(join(dir, 'node_modules', '.bin', 'nextline'))) return 'npx nextline';
  if (readIfPresent(join(dir, '.pnp.cjs'))?.includes('"nextline"')) return 'yarn nextline';
  return dir === dirname(dir) ? undefined : localCli(dirname(dir));
}

/** Adds the missing hooks, and brings those of an earlier release up to date. Nothing is saved yet. */
function withHooks(root: string, host: HostName, { file, events }: { file: string; events: string[] }) {
  const { settings, flaw, save } = openSettings(root, host, file);
  if (flaw) throw new UserError(`${flaw} Nothing was changed.`);
  const present = settings.installed();
  for (const installed of present.filter(({ command }) => wasInstalled(command)))
    for (const [key, value] of Object.entries(hookEntry(host, installed.event)))
      if (typeof value === 'string' && installed.hook[key] !== value) settings.set(installed, key, value);
  for (const event of events)
    if (!present.some((hook) => hook.event === event)) settings.add(event, hookEntry(host, event));
  return save;
}

/** Writes the starter config if there is none, and installs the hooks. It returns what to tell the user. */
export function init(cwd: string, hosts: HostName[], env: NodeJS.ProcessEnv): string[] {
  const root = rootFor(cwd);
  // Every file is edited in memory first, so that a fault in one leaves all as they were.
  const opened = hosts.map((host) => {
    const newer = newerEventsFor(root, host, env);
    const saveNewer = newer && withHooks(root, host, newer);
    return { host: HOSTS[host], save: withHooks(root, host, HOSTS[host].install), newer, saveNewer };
  });

  const config = join(root, CONFIG_NAME);
  const local = localCli(root);
  const cli = local ?? 'nextline';
  const isNew = !existsSync(config);
  const done = [`${isNew ? 'Wrote' : 'Kept'} ${config}.`];
  const hasOwnStep = hasGivenLines(root);
  if (isNew) replace(config, hasOwnStep ? starterForOwnStep(cli) : starterFor(root, cli));
  for (const { host, save, newer, saveNewer } of opened) {
    done.push(`${host.title}: the hooks ${save() ? 'are now' : 'were already'} in ${host.install.file}.`);
    if (!newer || !saveNewer?.()) continue;
    keepUncommitted(root, newer.file);
    done.push(`${host.title}: the doors for a skill's commands are in ${newer.file}, which is not committed.`);
  }
  const todo = [
    !local &&
      'Add nextline to the devDependencies, or have each user install it globally. Without it, the hooks are off.',
    isNew &&
      !hasOwnStep &&
      `The stages in ${CONFIG_NAME} tell agents to test, branch, commit and push. Fit them to your work, or delete them if your own code gives the step.`,
    `Commit ${CONFIG_NAME}${hosts.length > 0 ? ' with the settings' : ''}.`,
    ...opened.map(({ host }) => host.install.afterwards),
    hosts.length === 0 && `Install the hooks with \`${cli} init --host <${Object.keys(HOSTS).join('|')}>\`.`,
    `Check it all with \`${cli} doctor\`.`,
  ];
  return [...done, '', 'Still to do:', ...todo.flatMap((step) => (step ? [`- ${step}`] : []))];
}

export function uninstall(cwd: string, hosts: HostName[]): string[] {
  const root = rootFor(cwd);
  const opened = hosts.flatMap((host) => {
    const { newer } = HOSTS[host].install;
    const hasNewer = newer && readIfPresent(join(root, newer.file))?.includes('nextline');
    return [openSettings(root, host), ...(hasNewer ? [openSettings(root, host, newer.file)] : [])];
  });
  const done = opened.flatMap(({ file, settings, save }) => {
    const lastOfOurs = () => settings.installed().findLast(({ isMixed }) => !isMixed);
    for (let hook = lastOfOurs(); hook; hook = lastOfOurs()) settings.remove(hook);
    const kept = settings
      .installed()
      .map(({ event }) => `Kept your own command for ${event} in ${file}, which also runs nextline. Edit it by hand.`);
    return [...(save() ? [`Removed the hooks from ${file}.`] : []), ...kept];
  });
  return done.length > 0
    ? [...done, `${CONFIG_NAME} and the records in .nextline are yours, and were kept.`]
    : ['No hooks are installed here.'];
}

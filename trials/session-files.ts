import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename } from 'node:path';
import { globSync } from 'tinyglobby';
import { MINUTE } from '../config/duration.ts';
import { attempt } from '../hooks/state/store.ts';
import { readText } from '../lib/files/encoding.ts';
import type { Launcher } from '../vendors/launcher.ts';
import { FORMATS, SIDE_FOLDERS } from '../vendors/registry.ts';

export const TRANSCRIPT = 'transcript.jsonl';
export const SUBAGENTS = 'subagents';

/** Texts by their paths in a run's folder. */
export type RunFiles = Map<string, string>;

/** The part of its path by which the analyzer finds an output that the host saved beside a transcript. */
const SIDE_FILE = new RegExp(`/((?:${SIDE_FOLDERS.join('|')})/.+)$`);

function writtenSince(since: number, host: string, env: NodeJS.ProcessEnv): string[] {
  const folders = Object.values(FORMATS).flatMap((format) =>
    format.host === host ? (format.history?.folders(env, env.HOME || homedir()) ?? []) : [],
  );
  return folders
    .flatMap((cwd) => globSync('**', { cwd, absolute: true, followSymbolicLinks: false }))
    .filter((path) => attempt(() => statSync(path).mtimeMs >= since - MINUTE));
}

/**
 * What the host itself recorded of one session: its transcript, its subagents' and the long outputs. Nothing else of
 * the host's folder is taken, since the login lies there too. Undefined if it kept no transcript.
 */
export function sessionFiles(
  { name, launcher }: { name: string; launcher: Launcher },
  session: string,
  since: number,
  env: NodeJS.ProcessEnv,
): RunFiles | undefined {
  const fresh = writtenSince(since, name, env);
  const main = fresh.find((path) => path.endsWith(launcher.sessionFile(session)));
  if (!main) return undefined;
  const files: RunFiles = new Map([[TRANSCRIPT, readText(main)]]);
  for (const path of fresh.filter((each) => each !== main)) {
    const [, side] = SIDE_FILE.exec(path) ?? [];
    if (side && path.includes(session)) files.set(side, readText(path));
    if (side || !path.endsWith('.jsonl')) continue;
    const text = attempt(() => readText(path)) ?? '';
    const [header = ''] = text.split('\n', 1);
    if (path.includes(session) || header.includes(`"${session}"`)) files.set(`${SUBAGENTS}/${basename(path)}`, text);
  }
  return files;
}
